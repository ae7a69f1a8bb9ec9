#include "engine/cel/check/estimate.hpp"

#include "engine/cel/library/library.hpp"

#include <algorithm>

namespace stowage::cel {
namespace {

constexpr double kMostFacts = 32;
constexpr double kMostAttributeSize = 64;
constexpr double kMostDriverSize = 63;
constexpr double kListCost = 10;
constexpr double kMapCost = 30;
/// Keeps every product finite.
constexpr double kCeiling = 1e18;

/// The largest size of a value, then of its items, then of theirs. An optional has the extent of its content.
using SizeBounds = std::array<double, 4>;
constexpr SizeBounds kScalar{1, 1, 1, 1};

SizeBounds itemOf(const SizeBounds& extent) {
    return {extent[1], extent[2], extent[3], 1};
}

SizeBounds collectionOf(double size, const SizeBounds& item) {
    return {size, item[0], item[1], item[2]};
}

SizeBounds larger(SizeBounds left, const SizeBounds& right) {
    for (std::size_t i = 0; i < left.size(); ++i) left[i] = std::max(left[i], right[i]);
    return left;
}

struct Estimate {
    double cost = 0;
    SizeBounds extent = kScalar;
};

SizeBounds extentOfDeviceField(std::string_view name) {
    if (name == "attributes") return {kMostFacts, kMostFacts, kMostAttributeSize, 1};
    if (name == "capacity") return {kMostFacts, kMostFacts, 1, 1};
    return name == "driver" ? collectionOf(kMostDriverSize, kScalar) : kScalar;
}

SizeBounds resultExtent(const Expr& call, ResultSize yield, const SizeBounds& first, const SizeBounds& second) {
    switch (yield) {
    case ResultSize::Same: return first;
    case ResultSize::Item: return itemOf(first);
    case ResultSize::Either: return larger(first, second);
    case ResultSize::Both: return collectionOf(first[0] + second[0], itemOf(larger(first, second)));
    case ResultSize::Count:
        if (call.subject().op != Op::Constant) return kScalar;
        return collectionOf(std::max(0.0, static_cast<double>(call.subject().constant.integer)), kScalar);
    default: return kScalar;
    }
}

/// What upstream's expansion of a macro costs for each element, beyond its filter and body.
double stepCost(Op op) {
    switch (op) {
    case Op::All: return 3;
    case Op::Exists: return 4;
    case Op::TransformList:
    case Op::SortBy: return 2 + kListCost;
    default: return 2;
    }
}

class Estimator {
public:
    explicit Estimator(std::size_t slotCount) : m_variables(slotCount, kScalar) {}

    Estimate estimate(const Expr& expr) {
        Estimate result = expr.variables.empty() ? plain(expr) : macro(expr);
        result.cost = std::min(result.cost, kCeiling);
        result.extent[0] = std::min(result.extent[0], kCeiling);
        return result;
    }

private:
    Estimate plain(const Expr& expr) {
        std::vector<Estimate> args;
        double cost = 0;
        for (const Expr* arg : expr.args) cost += args.emplace_back(estimate(*arg)).cost;
        switch (expr.op) {
        case Op::Constant: return {0, collectionOf(expr.constant.size, kScalar)};
        case Op::Variable: return {1, m_variables[expr.slot]};
        case Op::Select:
            return {cost + 1,
                    expr.subject().type.kind == Kind::Device ? extentOfDeviceField(expr.name) : itemOf(args[0].extent)};
        case Op::Conditional:
            return {args[0].cost + std::max(args[1].cost, args[2].cost), larger(args[1].extent, args[2].extent)};
        case Op::List: return collection(args, cost + kListCost, 1);
        case Op::Map: return collection(args, cost + kMapCost, 2);
        case Op::Has:
        case Op::And:
        case Op::Or: return {cost};
        default: return call(expr, args, cost);
        }
    }

    static Estimate collection(const std::vector<Estimate>& args, double cost, std::size_t columns) {
        SizeBounds item = kScalar;
        double count = 0;
        for (std::size_t i = columns - 1; i < args.size(); i += columns, ++count) item = larger(item, args[i].extent);
        return {cost, collectionOf(count, item)};
    }

    static Estimate call(const Expr& expr, const std::vector<Estimate>& args, double cost) {
        const SizeBounds& first = args.empty() ? kScalar : args[0].extent;
        const SizeBounds& second = args.size() < 2 ? kScalar : args[1].extent;
        Estimate worst{0, {}};
        for (const Overload* overload : expr.overloads) {
            const SizeBounds extent = resultExtent(expr, overload->yield, first, second);
            const double size = overload->yield == ResultSize::Count ? extent[0] : first[0];
            worst = {std::max(worst.cost, callCost(overload->cost, size, second[0])), larger(worst.extent, extent)};
        }
        return {cost + worst.cost, worst.extent};
    }

    Estimate macro(const Expr& expr) {
        const Estimate subject = estimate(expr.subject());
        if (expr.op == Op::Bind || expr.op == Op::OptMap || expr.op == Op::OptFlatMap) {
            m_variables[expr.slot] = subject.extent;
            const Estimate body = estimate(expr.body());
            return {kListCost + subject.cost + body.cost, body.extent};
        }
        const bool visitsKeys = expr.variables.size() == 1 && expr.subject().type.kind == Kind::Map;
        m_variables[expr.slot] = kScalar;
        if (!visitsKeys) m_variables[expr.slot + expr.variables.size() - 1] = itemOf(subject.extent);
        const double filter = expr.filter() ? estimate(*expr.filter()).cost : 0;
        const Estimate body = estimate(expr.body());
        const double count = subject.extent[0];
        const double cost = subject.cost + 1 + count * (stepCost(expr.op) + filter + body.cost);
        if (expr.type.kind == Kind::Bool) return {cost};
        if (expr.op == Op::SortBy) return {cost + callCost(Cost::Square, count, 0), subject.extent};
        return {cost, collectionOf(count, expr.op == Op::TransformMapEntry ? itemOf(body.extent) : body.extent)};
    }

    std::vector<SizeBounds> m_variables;
};

} // namespace

double estimateCost(const Program& program) {
    return Estimator(program.slotCount).estimate(*program.root).cost;
}

} // namespace stowage::cel

#include "engine/cel/check/estimate.hpp"

#include "engine/cel/check/call_estimate.hpp"
#include "engine/core/utf8.hpp"

namespace stowage::cel {
namespace {

constexpr double kListCost = 10;
constexpr double kMapCost = 30;

std::optional<Extent> extentAt(Place place) {
    switch (place) {
    case Place::Elsewhere: return std::nullopt;
    case Place::Device:
    case Place::Capacity: return Extent{0, 0};
    case Place::Driver:
    case Place::Domain: return Extent{0, 63};
    case Place::Attribute: return Extent{0, 64};
    default: return Extent{0, 32};
    }
}

/// Upstream follows `.name` into the device and into one domain's attributes, but not to a domain or a capacity.
Place placeOfField(Place owner, std::string_view name) {
    if (owner == Place::Attributes) return Place::Attribute;
    if (owner != Place::Device) return Place::Elsewhere;
    if (name == "attributes") return Place::AttributeDomains;
    if (name == "capacity") return Place::CapacityDomains;
    return name == "driver" ? Place::Driver : Place::Elsewhere;
}

Estimate keyOf(const Estimate& collection) {
    Estimate key;
    if (collection.members) key.extent = collection.members->key;
    const Place place = collection.place;
    if (place == Place::AttributeDomains || place == Place::CapacityDomains) key.place = Place::Domain;
    if (place == Place::Attributes || place == Place::Capacities) key.place = Place::Id;
    return key;
}

Estimate memberOf(const Estimate& collection) {
    Estimate member;
    if (collection.members) member.extent = collection.members->value;
    if (collection.place == Place::AttributeDomains) member.place = Place::Attributes;
    if (collection.place == Place::CapacityDomains) member.place = Place::Capacities;
    if (collection.place == Place::Attributes) member.place = Place::Attribute;
    if (collection.place == Place::Capacities) member.place = Place::Capacity;
    return member;
}

bool hasFixedSize(const Type& type) {
    switch (type.kind) {
    case Kind::Bool:
    case Kind::Int:
    case Kind::Uint:
    case Kind::Double:
    case Kind::Duration:
    case Kind::Timestamp: return true;
    case Kind::Optional: return hasFixedSize(type.parameters[0]);
    default: return false;
    }
}

Estimate ofConstant(const Value& constant) {
    switch (constant.kind) {
    case Kind::Type: return {1}; // To upstream, the name of a type is a variable of unknown size.
    case Kind::String: return {0, Extent::exactly(static_cast<double>(countCharacters(constant.text())))};
    case Kind::Bytes: return {0, Extent::exactly(constant.size)};
    default: return {0, Extent::exactly(1)};
    }
}

Estimate ofCollection(std::span<const Estimate> args, bool isList) {
    const std::size_t columns = isList ? 1 : 2;
    const auto column = [&](std::size_t first) {
        Extent extent = args.empty() ? Extent::exactly(0) : args[first].bounds();
        for (std::size_t i = first; i < args.size(); i += columns) extent = extent.covering(args[i].bounds());
        return extent;
    };
    const std::size_t count = args.size() / columns;
    return {isList ? kListCost : kMapCost, Extent::exactly(static_cast<double>(count)),
            MemberExtents{isList, isList ? Extent::exactly(1) : column(0), column(columns - 1)}};
}

/// What upstream's expansion of a macro costs, beyond its subject, filter and body.
struct Overhead {
    double once, eachStep;
};

Overhead overheadOf(Op op) {
    switch (op) {
    case Op::All: return {1, 3};
    case Op::Exists: return {1, 4};
    case Op::ExistsOne: return {2, 2};
    case Op::TransformMap: return {kMapCost + 1, 3};
    case Op::TransformMapEntry: return {kMapCost + 1, 2};
    case Op::SortBy: return {2 * kListCost + 3, kListCost + 2};
    default: return {kListCost + 1, kListCost + 2};
    }
}

class Estimator {
public:
    Estimator(std::size_t slotCount, int minor) : m_variables(slotCount), m_minor(minor) {
        m_variables.front().place = Place::Device;
    }

    Estimate estimate(const Expr& expr) {
        Estimate result = expr.variables.empty() ? plain(expr) : macro(expr);
        if (result.place != Place::Elsewhere) result.extent = extentAt(result.place);
        if (hasFixedSize(expr.type) && (!result.extent || expr.op == Op::Variable)) result.extent = Extent::exactly(1);
        if (result.extent)
            result.extent = {std::min(result.extent->least, kUnbounded), std::min(result.most(), kUnbounded)};
        result.cost = std::min(result.cost, kUnbounded);
        return result;
    }

private:
    Estimate plain(const Expr& expr) {
        std::vector<Estimate> args;
        double cost = 0;
        for (const Expr* arg : expr.args) cost += args.emplace_back(estimate(*arg)).cost;
        if (expr.op == Op::Conditional)
            return {args[0].cost + std::max(args[1].cost, args[2].cost), args[1].bounds().covering(args[2].bounds()),
                    membersOfEither(args[1], args[2])};
        Estimate result = step(expr, args);
        result.cost += cost;
        return result;
    }

    /// One node, without the cost of its arguments.
    Estimate step(const Expr& expr, std::span<const Estimate> args) const {
        switch (expr.op) {
        case Op::Constant: return ofConstant(expr.constant);
        case Op::Variable: return costing(1, m_variables[expr.slot]);
        case Op::Select: {
            if (expr.isOptional) return {1};
            const Kind owner = expr.subject().type.kind;
            return {.cost = owner == Kind::Map || owner == Kind::Device ? 1.0 : 0.0,
                    .place = placeOfField(args[0].place, expr.name)};
        }
        case Op::Index:
            if (expr.isOptional || expr.subject().type.kind == Kind::Optional) return {1};
            return costing(1, memberOf(args[0]));
        case Op::List:
        case Op::Map: return ofCollection(args, expr.op == Op::List);
        case Op::Has:
        case Op::And:
        case Op::Or: return {};
        default:
            if (expr.name == "dyn") return {1, args[0].extent, args[0].members};
            return estimateCall(expr, args, m_minor);
        }
    }

    static Estimate costing(double cost, Estimate value) {
        value.cost = cost;
        return value;
    }

    Estimate macro(const Expr& expr) {
        const Estimate subject = estimate(expr.subject());
        if (expr.op == Op::Bind) return binding(expr, subject);
        if (expr.op != Op::OptMap && expr.op != Op::OptFlatMap) return loop(expr, subject);
        // The expansion spells the subject twice: to test it, and to take its value.
        m_variables[expr.slot] = {};
        return {2 * (subject.cost + 1) + kListCost + estimate(expr.body()).cost + (expr.op == Op::OptMap ? 1 : 0)};
    }

    Estimate binding(const Expr& expr, const Estimate& subject) {
        m_variables[expr.slot] = subject;
        const Estimate body = estimate(expr.body());
        const double cost = kListCost + subject.cost + body.cost;
        // Upstream asks for the body's size when the variable has gone out of scope.
        if (expr.body().op == Op::Variable && expr.body().slot == expr.slot) return {cost, extentAt(body.place)};
        return {cost, body.extent, body.members};
    }

    Estimate loop(const Expr& expr, const Estimate& subject) {
        const bool isList = subject.members ? subject.members->isList : expr.subject().type.kind == Kind::List;
        m_variables[expr.slot] = keyOf(subject);
        if (isList || expr.variables.size() == 2)
            m_variables[expr.slot + expr.variables.size() - 1] = memberOf(subject);
        const double filter = expr.filter() ? estimate(*expr.filter()).cost : 0;
        const Estimate body = estimate(expr.body());
        const Overhead overhead = overheadOf(expr.op);
        const double cost = subject.cost + overhead.once + subject.most() * (overhead.eachStep + filter + body.cost);
        if (expr.type.kind == Kind::Bool) return {cost};
        if (expr.op == Op::SortBy) {
            const Kind key = expr.body().type.kind;
            const Estimate sorted = estimateSort(subject.most(), key >= Kind::Dyn ? Kind::String : key);
            return {cost + sorted.cost, sorted.extent};
        }
        if (expr.op != Op::TransformList) return {cost, subject.bounds()};
        return {cost, subject.bounds(), MemberExtents{true, Extent::exactly(1), {0, body.most()}}};
    }

    std::vector<Estimate> m_variables;
    int m_minor;
};

} // namespace

double estimateCost(const Program& program, int minor) {
    return Estimator(program.slotCount, minor).estimate(*program.root).cost;
}

} // namespace stowage::cel

#include "engine/cel/check/call_estimate.hpp"

#include "engine/cel/library/library.hpp"

#include <cmath>

namespace stowage::cel {
namespace {

constexpr double kMostListValues = 48;
constexpr double kMostFormatName = 64;
/// A call, and the list that it makes.
constexpr double kNewListCost = 11;

bool isText(Kind kind) {
    return kind == Kind::String || kind == Kind::Bytes;
}

/// An argument's value if it is written as a whole number, and not below zero.
double countOr(const Expr& arg, double unknown) {
    if (arg.op != Op::Constant || arg.constant.kind != Kind::Int) return unknown;
    return std::max(0.0, static_cast<double>(arg.constant.integer));
}

Extent afterReplacing(const Extent& text, const Extent& old, const Extent& replacement) {
    if (old.least == 0) return {0, text.most + (text.most + 1) * replacement.most};
    if (replacement.most <= old.least) return {0, text.most};
    return {0, std::ceil(text.most / old.least) * replacement.most};
}

class CallEstimator {
public:
    CallEstimator(const Expr& call, std::span<const Estimate> args, int minor)
        : m_call(call), m_args(args), m_minor(minor) {}

    std::optional<Extent> extent(ResultSize yield) const {
        switch (yield) {
        case ResultSize::Unknown: break;
        case ResultSize::Same: return m_args[0].bounds();
        case ResultSize::Part: return Extent{0, most(0)};
        case ResultSize::Both: return Extent{m_args[0].bounds().least + m_args[1].bounds().least, most(0) + most(1)};
        case ResultSize::Encoded: return Extent{m_args[0].bounds().least, 4 * most(0)};
        case ResultSize::Quoted: return Extent{m_args[0].bounds().least + 2, 2 * most(0) + 2};
        case ResultSize::Replaced: return afterReplacing(m_args[0].bounds(), m_args[1].bounds(), m_args[2].bounds());
        case ResultSize::Pieces: return Extent{0, pieces()};
        case ResultSize::Joined: return Extent{0, joined()};
        case ResultSize::Count: return Extent::exactly(countOr(m_call.subject(), kUnbounded));
        case ResultSize::Slice: return Extent::exactly(sliced());
        case ResultSize::Square: return Extent::exactly(most(0) * most(0));
        }
        return std::nullopt;
    }

    double cost(const Overload& overload, double result) const {
        switch (overload.cost) {
        case Cost::Equality: return equality();
        case Cost::Regex: return overload.name == "matches" && m_minor < 37 ? 1 : plain(Cost::Regex);
        case Cost::Items: return m_call.subject().type.kind == Kind::List ? comparingItems() : plain(Cost::Scan);
        case Cost::Includes: return m_minor < 37 ? kMostListValues : comparingItems();
        case Cost::Join: return callCost(Cost::Scan, result, 0);
        case Cost::NewList: return kNewListCost + result;
        case Cost::Flatten: return kNewListCost + result * (m_args.size() > 1 ? countOr(m_call.body(), kUnbounded) : 1);
        case Cost::Square: return estimateSort(most(0), overload.signature[0].parameters[0].kind).cost;
        default: return plain(overload.cost);
        }
    }

private:
    double most(std::size_t i) const { return i < m_args.size() ? m_args[i].most() : 0; }
    double plain(Cost cost) const { return callCost(cost, most(0), most(1)); }

    double pieces() const {
        const Expr& limit = m_call.body();
        if (m_args.size() < 3 || limit.op != Op::Constant) return most(0);
        return static_cast<double>(limit.constant.natural); // -1, for no limit, is the largest of all.
    }

    double sliced() const {
        const double count = countOr(*m_call.args[2], most(0)) - countOr(*m_call.args[1], 0);
        return count < 0 ? kUnbounded : count;
    }

    // Kubernetes' own functions cannot see how long the strings in a list are, even in a literal.
    double joined() const {
        const double items = m_call.subject().type.kind == Kind::List ? most(0) * kUnbounded : 0;
        return items + std::max(0.0, most(0) - 1) * most(1);
    }

    double comparingItems() const {
        const Type& receiver = m_call.subject().type;
        return most(0) * (receiver.kind == Kind::List && isText(receiver.parameters[0].kind) ? kUnbounded : 1);
    }

    double equality() const {
        const Kind kind = m_call.subject().type.kind;
        switch (kind == m_call.body().type.kind ? kind : Kind::Dyn) {
        case Kind::Quantity:
        case Kind::Semver:
        case Kind::Ip:
        case Kind::Cidr: return 1;
        case Kind::Format: return callCost(Cost::Scan, kMostFormatName, 0);
        case Kind::Url: return m_args[1].extent ? plain(Cost::ScanSecond) : 1;
        default: return plain(Cost::ScanShorter);
        }
    }

    const Expr& m_call;
    std::span<const Estimate> m_args;
    int m_minor;
};

} // namespace

Estimate estimateCall(const Expr& call, std::span<const Estimate> args, int minor) {
    const CallEstimator estimator(call, args, minor);
    Estimate worst;
    for (const Overload* overload : call.overloads) {
        const std::optional<Extent> extent = estimator.extent(overload->yield);
        if (extent) worst.extent = extent->covering(worst.extent.value_or(*extent));
        if (overload->yield == ResultSize::Both) worst.members = membersOfEither(args[0], args[1]);
        worst.cost = std::max(worst.cost, estimator.cost(*overload, extent ? extent->most : 0));
    }
    return worst;
}

Estimate estimateSort(double count, Kind key) {
    // Upstream takes the number of comparisons for the size of the result too.
    return {kNewListCost + std::ceil(count * count * (isText(key) ? 2.1 : 2)), Extent::exactly(count * count)};
}

} // namespace stowage::cel

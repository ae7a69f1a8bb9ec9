#include "engine/cluster/reasons/condition.hpp"

namespace stowage::cluster {

bool Condition::operator==(const Condition&) const = default;

ConditionPtr share(Condition condition) {
    return std::make_shared<const Condition>(std::move(condition));
}

std::string describeInFull(const Condition& condition) {
    const auto* shortage = condition.as<QuotaShort>();
    if (shortage && shortage->limit == QuotaShort::Limit::Maximum && !shortage->hasPreempted)
        for (const QuotaShort::Lack& lack : shortage->lacks)
            if (lack.left == lack.limit)
                return fmt::format("{}: {} {}, where its quota allows {}", condition.plainly(), lack.wanted.toString(),
                                   lack.resource, lack.limit.toString());
    return condition.plainly() + (condition.particulars.empty() ? "" : ": ") + condition.particulars;
}

std::span<const FlavorMismatch> mismatchesOf(const Condition& condition) {
    if (const auto* shortage = condition.as<QuotaShort>()) return shortage->mismatches;
    if (const auto* unsuited = condition.as<NoFlavorSuits>()) return unsuited->mismatches;
    return {};
}

} // namespace stowage::cluster

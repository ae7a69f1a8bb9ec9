#include "engine/topology/gpu_doubts.hpp"

#include "engine/api/names.hpp"
#include "engine/topology/card_sharing.hpp"
#include "engine/topology/gpu_splits.hpp"
#include "engine/topology/gpu_table.hpp"
#include "engine/topology/hami_cards.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <unordered_set>

namespace stowage::topology {
namespace {

constexpr std::string_view kUncounted =
    "but Stowage does not know it: pods are placed by it, and no count of GPUs has it";

class Doubter {
public:
    Doubter(const Catalogue& catalogue, Notices& notices) : m_catalogue(catalogue), m_notices(notices) {}

    void check(const api::Node& node, const api::Object& written) {
        const api::Machine* machine = m_catalogue.findByInstanceType(node.labels.valueOf(api::names::kInstanceType));
        for (const auto& [resource, amount] : node.capacity) {
            if (amount.sign() <= 0) continue;
            if (ruleOf(resource).isSuspect && resource != hamiCountOn(node))
                say(written, fmt::format("the resource {} looks like an accelerator, {}", resource, kUncounted));
            else
                say(written, splitOf(resource, node, machine).doubt);
        }
        for (const SharingScheme& scheme : sharingSchemes()) {
            if (node.annotations.valueOf(scheme.cardsAnnotation).empty()) continue;
            const std::vector<SharedCard> cards = registeredCards(node, scheme);
            if (cards.empty())
                say(written,
                    fmt::format("its annotation {} cannot be read, so its GPUs are counted from its totals{}",
                                scheme.cardsAnnotation, scheme.isHami ? ", and HAMi places nothing there" : ""));
            if (std::ranges::count(cards, Name("mig"), &SharedCard::mode) > 0)
                say(written, fmt::format("{} has GPUs in MIG mode, which is not modelled: a share gets just the memory "
                                         "that it asks for, and not a partition, so more may fit here than would",
                                         scheme.cardsAnnotation));
        }
    }

    void check(const api::ResourceSlice& slice, const api::Object& written) {
        if (m_drivers.insert(slice.driver).second && isSuspectDriver(slice.driver))
            say(written, fmt::format("the driver {} looks like an accelerator's, {}", slice.driver, kUncounted));
    }

private:
    void say(const api::Object& about, const std::string& doubt) {
        if (!doubt.empty() && m_said.insert(doubt).second) m_notices.push_back(about.notice(Severity::Warning, doubt));
    }

    const Catalogue& m_catalogue;
    Notices& m_notices;
    std::set<std::string> m_said;
    std::unordered_set<Name> m_drivers;
};

} // namespace

void noteDoubtfulCounts(const std::vector<api::ObjectPtr>& objects, const Catalogue& catalogue, Notices& notices) {
    Doubter doubter(catalogue, notices);
    for (const api::ObjectPtr& object : objects) {
        if (const auto node = api::as<api::Node>(object)) doubter.check(*node, *node);
        if (const auto slice = api::as<api::ResourceSlice>(object)) doubter.check(*slice, *slice);
        const auto pool = api::as<api::NodePool>(object);
        if (!pool || !pool->nodeTemplate) continue;
        api::Node node = *pool->nodeTemplate;
        node.labels.setAll(pool->nodeLabels);
        doubter.check(node, *pool);
        for (const auto& slice : pool->sliceTemplates) doubter.check(*slice, *pool);
    }
}

} // namespace stowage::topology

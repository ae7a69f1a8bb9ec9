#include "engine/controllers/hami/hami.hpp"

#include "engine/api/policy.hpp"
#include "engine/controllers/hami/card_choice.hpp"
#include "engine/controllers/hami/extender.hpp"
#include "engine/controllers/hami/installation.hpp"
#include "engine/controllers/hami/requests.hpp"
#include "engine/controllers/kube_scheduler/kube_scheduler.hpp"
#include "engine/core/text.hpp"

namespace stowage::controllers {
namespace {

void noteHamiQuotas(World& world, Name ns) {
    const api::hami::Devices& devices = hami::devicesOf(world.cluster);
    for (const api::ResourceQuota* quota : world.cluster.objects().all<api::ResourceQuota>(ns))
        for (const Name resource : {devices.memory, devices.cores})
            if (quota->hard.find(Name("limits." + resource.str())))
                world.notice(quota->notice(
                    Severity::Warning,
                    fmt::format("HAMi's own quota on limits.{} is not modelled, so pods run here that it would refuse",
                                resource)));
}

class HamiScheduler final : public Scheduler {
public:
    Name usualName() const override { return api::hami::kScheduler; }
    bool handles(const cluster::Cluster& cluster, Name name) const override {
        const api::SchedulerProfile* profile = profileFor(cluster, name);
        return profile && profile->extender == api::hami::kExtender;
    }
    std::string title(Name) const override { return "HAMi"; }
    placement::Rules rules(const cluster::Cluster& cluster, Name name) const override {
        placement::Rules rules(*profileFor(cluster, name));
        rules.extender = &hami::kExtender;
        return rules;
    }
    std::unique_ptr<Controller> start(const Settings&) const override { return nullptr; }

    std::vector<api::ObjectPtr> impliedBy(const std::vector<api::ObjectPtr>& objects, Notices& notices) const override {
        return hami::installationImpliedBy(objects, notices);
    }
    bool hasWebhook(const cluster::Cluster& cluster) const override {
        return !cluster.objects().all<api::hami::Webhook>().empty();
    }
    std::optional<Denial> mutate(const cluster::Cluster& cluster, const Applicant& pod,
                                 api::PodSpec& spec) const override {
        return hami::callWebhook(cluster, pod, spec);
    }

    void complete(const cluster::Cluster& cluster, const api::PodSpec& spec, cluster::PodShape& shape) const override {
        cluster::CardWish& wish = shape.cards;
        wish.asks = hami::asksOf(spec, hami::devicesOf(cluster));
        if (wish.asks.empty()) return;
        wish.pick = [](const cluster::CardBook& book, const cluster::CardWish& wanted) {
            return hami::chooseCards(book, wanted).value_or(hami::SharesByAsk());
        };
        const api::hami::Installation& installation = hami::installationOf(cluster);
        for (const auto& [key, usual] : {std::pair(api::hami::kNodePolicy, installation.nodePolicy),
                                         {api::hami::kCardPolicy, installation.cardPolicy}})
            if (!usual.empty() && !wish.choices.find(key)) wish.choices.set(key, usual);
    }

    void noteLimits(World& world, const cluster::Pod& pod) const override {
        const auto warn = [&](std::string words) { world.noticeAbout(pod, Severity::Warning, std::move(words)); };
        for (const auto& [resource, amount] : pod.shape->requests)
            if (isOneOf(resource.view(), api::hami::kOtherCounts))
                warn(fmt::format("HAMi's sharing of {} is not modelled: it is placed by that count alone, whatever "
                                 "memory or cores it asks for",
                                 resource));
        const Name memory = hami::devicesOf(world.cluster).memory;
        if (pod.shape->requests[memory] > std::numeric_limits<std::int32_t>::max())
            warn(fmt::format("its {} counts mebibytes, and is too large for HAMi to read, so HAMi picks no GPU for it. "
                             "Write 8192 for 8Gi",
                             memory));
        if (!pod.shape->cards.pick) return;
        noteHamiQuotas(world, pod.ns);
        if (const cluster::NodeId node = world.cluster.findNode(pod.spec->nodeName);
            node && !hasHamiCards(world.cluster, world.cluster[node]))
            world.notice(world.cluster[node].object->notice(
                Severity::Warning,
                fmt::format("it runs pods of HAMi's, but offers no GPUs that {} registers, so each "
                            "{} counts as a GPU and HAMi places nothing there",
                            topology::hamiSharing().cardsAnnotation, hami::devicesOf(world.cluster).count)));
        // Only what is left to decide can be decided wrongly.
        if (!pod.spec->nodeName.empty()) return;
        const hami::Preferences preferences(pod.shape->cards.choices);
        if (preferences.followsLinks)
            warn("HAMi's topology-aware policy is not modelled: it gets the GPUs that the rest of its policy would "
                 "pick, however they are linked");
        if (!preferences.weights)
            warn(fmt::format("its annotation {} is not slot=N,core=N,memory=N with some N above 0. HAMi would never "
                             "place it; here the weights are taken to be equal",
                             api::hami::kWeights));
    }
};

} // namespace

const Scheduler& hamiScheduler() {
    static const HamiScheduler kScheduler;
    return kScheduler;
}

} // namespace stowage::controllers

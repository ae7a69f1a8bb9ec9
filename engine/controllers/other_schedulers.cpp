#include "engine/controllers/other_schedulers.hpp"

#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/left_out.hpp"

namespace stowage::controllers {
namespace {

class UnmodelledPods final : public Copyable<UnmodelledPods> {
public:
    void observe(const World& world, const Change& change) override {
        if (api::as<api::SchedulerConfiguration>(change.object)) m_due.merge(m_told);
        if (change.type == Change::Type::PodEnded) m_told.erase(change.pod);
        if ((change.type == Change::Type::PodCreated || change.type == Change::Type::PodUpdated) &&
            otherSchedulers().isFor(world, world.cluster[change.pod]))
            m_due.insert(change.pod);
    }

    bool act(World& world) override {
        const std::optional<cluster::PodId> id = takeFirst(m_due);
        if (!id) return false;
        const cluster::Pod& pod = world.cluster[*id];
        if (pod.phase != api::Phase::Pending || pod.node) return true;
        if (otherSchedulers().isFor(world, pod))
            tell(world, pod);
        else // A new profile answers to its name.
            world.announce(Change::Type::PodUpdated, pod.id);
        return true;
    }

private:
    void tell(World& world, const cluster::Pod& pod) {
        const Name name = pod.shape->schedulerName;
        noticeLeftOut(world, pod, fmt::format("its scheduler, {}, is not modelled, so its pods stay Pending", name));
        m_told.insert(pod.id);
        if (!pod.spec->schedulingGates.empty()) return void(explainPod(world, pod.id, gatedCondition(pod)));
        // A message is what kubectl would show, so it is the scheduler's own or none.
        const std::string recorded = pod.source ? pod.source->status.message.value_or("") : "";
        explainPod(world, pod.id,
                   cluster::share({cluster::WaitingOn::Scheduler, Name("UnknownScheduler"), recorded,
                                   cluster::UnknownScheduler{name}}));
    }

    std::set<cluster::PodId> m_due;
    std::set<cluster::PodId> m_told;
};

class OtherSchedulers final : public Scheduler {
public:
    Name usualName() const override { return {}; }
    bool handles(const cluster::Cluster&, Name) const override { return true; }
    placement::Rules rules(const cluster::Cluster&, Name) const override { return api::defaultProfile(); }
    std::unique_ptr<Controller> start(const Settings&) const override { return std::make_unique<UnmodelledPods>(); }
};

} // namespace

const Scheduler& otherSchedulers() {
    static const OtherSchedulers kOthers;
    return kOthers;
}

} // namespace stowage::controllers

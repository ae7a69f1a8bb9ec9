#include "engine/controllers/volcano/job.hpp"

#include <algorithm>

namespace stowage::controllers::volcano {
namespace {

/// Whether each policy has as many subjobs that pass as it asks for.
template <typename Test>
bool hasEnoughSubJobs(const Job& job, Test passes) {
    for (int policy = 0; policy < std::ssize(job.spec->subGroups); ++policy) {
        const auto counts = [&](const SubJob& subJob) { return subJob.policy == policy && passes(subJob); };
        if (std::ranges::count_if(job.subJobs, counts) < job.spec->subGroups[policy].minGroups) return false;
    }
    return true;
}

} // namespace

bool Job::isWhole(bool withPipelined) const {
    const auto isMet = [withPipelined](const auto& part) { return part.tally.ready(withPipelined) >= part.least; };
    return tally.ready(withPipelined) >= minMember() && (!rolesBind || std::ranges::all_of(roles, isMet)) &&
           hasEnoughSubJobs(*this, isMet);
}

bool Job::hasEnoughPods() const {
    const auto isStaffed = [](const Role& role) { return role.tally.valid() >= role.least; };
    return tally.valid() >= minMember() && (!rolesBind || std::ranges::all_of(roles, isStaffed)) &&
           hasEnoughSubJobs(*this, [](const SubJob&) { return true; });
}

bool Job::hasTopology() const {
    return spec->topology ||
           std::ranges::any_of(subJobs, [this](const SubJob& subJob) { return topologyOf(subJob).has_value(); });
}

void Job::count(const Task& task, int sign) {
    tally.count(task, sign);
    roles[task.role].tally.count(task, sign);
    subJobs[task.subJob].tally.count(task, sign);
}

} // namespace stowage::controllers::volcano

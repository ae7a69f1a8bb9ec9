#pragma once

#include "engine/cluster/reasons/condition.hpp"
#include "engine/controllers/kai/job.hpp"
#include "engine/controllers/kai/queues.hpp"

#include <map>

namespace stowage::controllers::kai {

/// Why a step was not placed. It names no job, so that a whole lane can share it.
struct Failure {
    /// In a text these stand for the namespace and name of a pod, and of its PodGroup.
    static constexpr std::string_view kPod = "\x01", kGroup = "\x02";
    static constexpr const char* kNoReason = "Unable to schedule pod";

    /// What KAI holds against one pod.
    struct OfPod {
        std::string text;
        std::vector<std::pair<Name, int>> nodes; ///< How many gave each reason.
        bool hasSilentNode = false;              ///< One refused it, and named nothing.

        bool wasRefused() const { return hasSilentNode || !text.empty() || !nodes.empty(); }
        void count(Name reason);
        std::string message() const;
    };
    /// What it holds against the job.
    struct Complaint {
        std::string_view reason;
        std::string text;
        std::size_t pod = 0;
    };

    std::map<std::size_t, OfPod> pods; ///< By their position in the step.
    std::vector<Complaint> complaints;
    int objections = 0; ///< One may make several complaints.

    cluster::WaitingOn waitingOn = cluster::WaitingOn::Scheduler;
    cluster::Reason cause;
    int placed = -1;         ///< In the trial that gave the cause, which is the one that got furthest.
    bool isPersonal = false; ///< Another job of the lane may fare otherwise.

    /// What it holds against the pod at that position, or its words for when that is nothing.
    std::string messageOfPod(std::size_t position) const;
    void complain(std::string text, std::size_t pod = 0, std::string_view reason = "PodSchedulingErrors");
    void blame(cluster::WaitingOn on, cluster::Reason reason, int podsPlaced = 0);
};

/// The complaint against a job for one pod that is no part of a gang's minimum.
std::string resourcesNotFound(std::string_view why, std::string_view pod = Failure::kPod);

/// Up to three decimals, cut and not rounded.
std::string spell(double amount);
/// `GPU: 2, CPU: 1 (cores), memory: 4.294 (GB)`
std::string spell(const Quantities& amounts);

/// `gpus` is the step's, with every digit.
std::string messageOf(const Queues& queues, const Excess& excess, const Quantities& step, double gpus);
std::string_view reasonOf(const Excess& excess);
cluster::QuotaShort shortageOf(const Queues& queues, const Excess& excess, const Quantities& step);
/// The name that a manifest has for it.
Name resourceOf(Dimension dimension);

} // namespace stowage::controllers::kai

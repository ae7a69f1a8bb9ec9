#pragma once

#include "engine/cluster/cluster.hpp"

#include <map>

namespace stowage::analysis::review {

/// How many GPUs work would hold if it ran. A partition or a share counts as its part of one.
class GpuDemand {
public:
    struct Lack {
        int pods = 0;
        double gpus = 0;
    };

    explicit GpuDemand(const cluster::Cluster& cluster);

    /// Pods that name one claim each count a part of it.
    double ofPod(const cluster::Pod& pod);
    /// The pods that an outermost workload wants and does not have. `wanted` is 0 while it is held back.
    Lack lackOf(cluster::WorkloadId root, int wanted);

private:
    Lack wholeOf(const cluster::Workload& workload);
    double ofTemplate(Name ns, const api::PodTemplate& pod, int count);
    double ofFraction(const api::PodSpec& pod, const api::Labels& annotations) const;
    double ofShares(const api::PodSpec& pod) const;
    double ofResource(Name resource, const api::PodSpec& pod) const;
    double ofClaim(const api::ClaimSpec& spec);
    double ofOption(const api::DeviceOption& option) const;

    const cluster::Cluster& m_cluster;
    std::vector<const cluster::Host*> m_samples; ///< One of each sort.
    std::map<Name, double> m_shareOfResource;
    std::vector<std::string_view> m_offered;
    std::vector<int> m_podsOfClaim;
    std::map<const api::ClaimSpec*, double> m_claims;
};

} // namespace stowage::analysis::review

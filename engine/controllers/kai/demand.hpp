#pragma once

#include "engine/api/kai.hpp"
#include "engine/cluster/cluster.hpp"

#include <array>
#include <limits>

namespace stowage::controllers::kai {

constexpr std::string_view kTitle = "KAI";

enum Dimension : std::uint8_t { kCpu, kMemory, kGpu, kPods };
constexpr std::array kQuotaDimensions{kCpu, kMemory, kGpu};

/// GPUs are counted in millionths, so that sums of fractions are exact.
constexpr double kOneGpu = 1e6;
constexpr double kNoBound = std::numeric_limits<double>::infinity();

/// What queues count: millicores, bytes and GPUs.
struct Quantities : std::array<double, 3> {
    Quantities& add(const Quantities& other, double times = 1) {
        for (const Dimension i : kQuotaDimensions) (*this)[i] += times * other[i];
        return *this;
    }
    Quantities plus(const Quantities& other, double times = 1) const { return Quantities(*this).add(other, times); }
    bool isWithin(const Quantities& bound) const {
        return (*this)[kGpu] <= bound[kGpu] && (*this)[kCpu] <= bound[kCpu] && (*this)[kMemory] <= bound[kMemory];
    }
};

/// What nodes count.
struct Load : std::array<double, 4> {
    cluster::Amounts others;

    void add(const Load& other, int sign = 1);
    void raiseTo(const Load& other);
    bool isWithin(const Load& bound) const { return (*this)[kGpu] <= bound[kGpu] && isWithinButForGpus(bound); }
    bool isWithinButForGpus(const Load& bound) const;
    /// Each MIG partition counts for as many GPUs as it has slices.
    Quantities quantities() const;
};
Load loadOf(const cluster::Amounts& amounts);
bool isMigResource(Name resource);
/// KAI takes any driver or device class with these letters in its name for one of GPUs.
bool namesGpus(Name name);

/// What one pod asks for.
struct Demand {
    Load load;              ///< With the GPUs that are its alone, and whole.
    double claimedGpus = 0; ///< Those of them that come by claims.
    double namedGpus = 0;   ///< Of claims that other pods may use too.
    std::optional<api::kai::Fraction> fraction;
    bool wantsMig = false;

    bool wantsGpus() const { return load[kGpu] > 0 || namedGpus > 0 || fraction || wantsMig; }
    /// What its queue is charged, if each GPU has so many MiB. With 0, a share by memory counts for nothing.
    Quantities chargeOn(std::int64_t card) const;
    /// The same before a card is chosen, when a share by memory is not rounded up.
    Quantities estimateOn(std::int64_t card) const;
};
Demand demandOf(const cluster::Cluster& cluster, const cluster::Pod& pod);
/// Those that a claim asks for, by the first option of each request.
double gpusOfClaim(const api::ClaimSpec& spec);

/// A Demand that pods which are alike share.
struct Ask : Demand {
    std::uint64_t id = 0;
    Load size;                     ///< With all its GPUs, fractions too.
    std::uint64_t constraints = 0; ///< Stands for all that it asks of a node but room.
    bool isEntangled = false;      ///< Whether it fits can rest on more of other pods than their size.
};
using AskPtr = std::shared_ptr<const Ask>;

class Asks {
public:
    AskPtr of(const cluster::Cluster& cluster, const cluster::Pod& pod);

private:
    /// What is kept is what the key has the addresses of.
    struct Known {
        AskPtr ask;
        std::vector<std::shared_ptr<const void>> kept;
    };
    SharedMap<std::uint64_t, Known> m_known;
    std::uint64_t m_count = 0;
};

} // namespace stowage::controllers::kai

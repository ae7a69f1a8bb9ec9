#pragma once

#include <cstdint>
#include <string>

namespace stowage::test {

/// Every generated run ends here, and all that it holds is submitted in the first half.
constexpr int kScenarioMinutes = 120;

/// A small, crowded cluster with an eventful timeline, as YAML. Its first node is `pool0-0`.
/// The pods of a gang say so in their labels: `gang` and `quorum`, and under a composite `tree` and `tree-quorum`.
std::string randomScenario(std::uint64_t seed);

/// One server with two partitionable GPUs and a shared one, some pods on it, and the pod `probe`, whose claims
/// take a search to meet or to refuse. The probe is gated, so that it stays Pending.
std::string randomDevicePuzzle(std::uint64_t seed);

} // namespace stowage::test

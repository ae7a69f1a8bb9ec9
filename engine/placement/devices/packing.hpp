#pragma once

#include "engine/placement/devices/yields.hpp"

#include <map>

namespace stowage::placement {

/// A number of devices wanted from a list.
struct Need {
    struct Source {
        int family = 0; ///< Sources of different families debit different entries.
        const std::vector<Debit>* debits = nullptr;

        bool operator==(const Source& other) const { return family == other.family && *debits == *other.debits; }
    };

    int count = 0;
    std::vector<Source> sources;
};

/// Settles in milliseconds what backtracking would take years to, because it asks each family what it can yield and
/// adds the answers up, instead of trying the combinations of their devices.
class Packer {
public:
    /// False only if the needs cannot all be met. `effort` grows by the work done.
    bool couldPack(std::vector<Need> needs, const Ledger& ledger, std::int64_t& effort);

private:
    std::map<Family, std::vector<Counts>> m_yields;
};

} // namespace stowage::placement

#pragma once

#include <cstdint>
#include <vector>

namespace stowage::placement {

/// An amount taken from one entry of a ledger.
struct Debit {
    int entry = 0;
    __int128_t amount = 0;

    bool operator==(const Debit&) const = default;
};

/// How much is left of everything that a search can run out of: devices, counters and capacities alike.
class Ledger {
public:
    int open(__int128_t balance);
    bool covers(const std::vector<Debit>& debits) const;
    void take(const std::vector<Debit>& debits);
    void giveBack(const std::vector<Debit>& debits);

private:
    std::vector<__int128_t> m_balances;
};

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

/// False only if the needs cannot all be met. It settles in milliseconds what backtracking would take years to, because
/// it asks each family what it can yield and adds the answers up, instead of trying their combinations.
/// `effort` grows by the work done.
bool couldPack(std::vector<Need> needs, Ledger ledger, std::int64_t& effort);

} // namespace stowage::placement

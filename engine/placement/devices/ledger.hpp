#pragma once

#include <compare>
#include <cstdint>
#include <vector>

namespace stowage::placement {

/// An amount taken from one entry of a ledger.
struct Debit {
    int entry = 0;
    __int128_t amount = 0;

    auto operator<=>(const Debit&) const = default;
};

/// How much is left of everything that a search can run out of: devices, counters and capacities alike.
class Ledger {
public:
    int open(__int128_t balance) {
        m_balances.push_back(balance);
        return size() - 1;
    }
    int size() const { return static_cast<int>(m_balances.size()); }
    __int128_t balance(int entry) const { return m_balances[entry]; }

    /// No two of the debits may be on one entry.
    bool covers(const std::vector<Debit>& debits) const {
        for (const Debit& debit : debits)
            if (debit.amount > m_balances[debit.entry]) return false;
        return true;
    }
    void take(const std::vector<Debit>& debits) {
        for (const Debit& debit : debits) m_balances[debit.entry] -= debit.amount;
    }
    void giveBack(const std::vector<Debit>& debits) {
        for (const Debit& debit : debits) m_balances[debit.entry] += debit.amount;
    }

    auto operator<=>(const Ledger&) const = default;

private:
    std::vector<__int128_t> m_balances;
};

} // namespace stowage::placement

#pragma once

#include "engine/analysis/schedulers/dialect.hpp"

namespace stowage::analysis::schedulers {

/// What the sides have in common whose pods kube-scheduler places.
class OnKubeScheduler : public Dialect {
public:
    using Dialect::Dialect;

    Name schedulerOf(const Work& work) const override;
    bool isKubeScheduler() const override { return true; }

protected:
    void keepProfile(const Work& work, Draft& draft);
    /// Gives it a PodGroup, with the level that it requires. False if one group cannot stand for its gangs.
    bool formGang(const Work& work, Draft& draft);
    void noteUnprotected(const Work& work);
    void noteQueueSettings();
    void installScheduler(Installation& installation) const;

private:
    /// Before 1.36 there is no PodGroup to name, and the Coscheduling plugin makes the gangs.
    bool hasPodGroups() const { return account().hardware.minor >= 36; }
    void pack(Installation& installation) const;

    bool m_hasGangs = false;
    bool m_hasTopology = false;
};

} // namespace stowage::analysis::schedulers

#pragma once

#include "engine/controllers/world.hpp"

namespace stowage::controllers {

/// The gangs that have been refused, and have not changed since. One that changes may never be tried again, and keeps
/// the words that it had. Those must not hang on whether it slept, or on when they were read. So while few gangs wait
/// none sleeps, and where many do, one that changes gets back the words that it had when it joined them.
class WaitingGangs {
public:
    /// Where no words are read, one is many.
    explicit WaitingGangs(bool areWordsRead) : m_few(areWordsRead ? 4 : 0) {}

    bool areMany() const { return m_gangs.size() > m_few; }
    bool has(cluster::GroupId root) const { return m_gangs.contains(root); }
    std::vector<cluster::GroupId> all() const;
    void noteRefusal(const cluster::Cluster& cluster, cluster::GroupId root);
    void noteChange(cluster::GroupId root) { m_changed.insert(root); }
    void forget(cluster::GroupId root) { m_gangs.erase(root); }
    /// Gives back their words to those that have changed, and forgets them.
    void settleChanges(World& world);

    bool hasLostRace(cluster::GroupId root) const { return has(root) && m_gangs.at(root).hasLostRace; }
    void noteLostRace(cluster::GroupId root) {
        if (has(root)) m_gangs.at(root).hasLostRace = true;
    }

private:
    struct Words {
        std::optional<cluster::Group::Condition> scheduled;
        int fit = 0;
        Name domain;
        std::vector<std::pair<cluster::PodId, cluster::ConditionPtr>> members;
        bool hasLostRace = false;
    };

    std::size_t m_few;
    std::map<cluster::GroupId, Words> m_gangs;
    std::set<cluster::GroupId> m_changed;
};

} // namespace stowage::controllers

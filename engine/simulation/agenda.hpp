#pragma once

#include "engine/api/policy.hpp"
#include "engine/controllers/controller.hpp"
#include "engine/simulation/run_input.hpp"

#include <deque>

namespace stowage::simulation {

/// Plays the user's part: applies and deletes objects, and passes on the timeline's other actions, each at its time.
class Agenda final : public controllers::Copyable<Agenda> {
public:
    explicit Agenda(std::shared_ptr<const RunInput> runInput) : m_runInput(std::move(runInput)) {}
    /// The new input must agree with the old on all that has happened so far.
    void follow(std::shared_ptr<const RunInput> runInput) { m_runInput = std::move(runInput); }

    void observe(const controllers::World& world, const controllers::Change& change) override;
    bool act(controllers::World& world) override;
    Time nextWake() const override {
        return m_next < m_runInput->agenda.size() ? m_runInput->agenda[m_next]->at : kNever;
    }
    /// Of each job that still waits for an earlier one of its name.
    Notices unsubmitted() const;

private:
    void honourRecordedBudgets(controllers::World& world);
    void resubmit(controllers::World& world, const api::ObjectKey& key);

    std::shared_ptr<const RunInput> m_runInput;
    std::size_t m_next = 0;
    std::vector<std::shared_ptr<const api::PodDisruptionBudget>> m_recordedBudgets;
    /// Jobs that are due, and wait for an earlier one of their name to end.
    std::map<api::ObjectKey, std::deque<api::ObjectPtr>> m_namesakes;
    std::set<api::ObjectKey> m_mayHaveEnded;
};

} // namespace stowage::simulation

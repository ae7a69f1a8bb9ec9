#include "engine/simulation/playback.hpp"

#include "engine/simulation/checkpoint_store.hpp"
#include "engine/simulation/divergence.hpp"
#include "engine/simulation/frame_builder.hpp"

namespace stowage::simulation {
namespace {

std::size_t eventsOf(const Simulation& simulation) {
    return simulation.world().history.events.size();
}

/// One step, going on to the next instant if this one is over. False if nothing more happens by `limit`. Within an
/// instant from `shownFrom` on, work that sleeps has the words of the one before, however the run came there.
bool stepOnce(Simulation& simulation, Time limit, Time shownFrom) {
    while (!simulation.step()) {
        if (simulation.nextWake() > limit) return false;
        if (simulation.nextWake() >= shownFrom) simulation.reword();
        simulation.moveClockTo(simulation.nextWake());
    }
    return true;
}

} // namespace

struct Playback::State {
    manifest::Document document;
    Options options;
    std::shared_ptr<const RunInput> runInput;
    std::unique_ptr<Simulation> present;
    std::unique_ptr<Simulation> scout; ///< Runs ahead to the end.
    CheckpointStore checkpoints;
    std::shared_ptr<const Frame> lastFrame;

    std::unique_ptr<Simulation> restore(const std::function<bool(const Simulation&)>& isEarlyEnough) const {
        const Simulation* checkpoint = checkpoints.latest(isEarlyEnough);
        return checkpoint ? std::make_unique<Simulation>(*checkpoint) : std::make_unique<Simulation>(runInput);
    }

    void goBackTo(const std::function<bool(const Simulation&)>& isEarlyEnough) {
        // Without a checkpoint it may be another run, and shares nothing: each is then hundreds of MiB.
        if (!checkpoints.latest(isEarlyEnough)) present.reset();
        const std::unique_ptr<Simulation> former = std::exchange(present, restore(isEarlyEnough));
        // On opening, it is the scout that has done the work.
        if (former) present->inheritFrom(former->steps() == 0 && scout ? *scout : *former);
    }

    /// Finishes every instant up to `limit`, leaving the clock at the last of them. False if it was stopped.
    bool run(Simulation& simulation, Time limit, const KeepGoing& keepGoing) {
        while (true) {
            const auto startedAt = std::chrono::steady_clock::now();
            const std::int64_t steps = simulation.steps();
            // One instant can place a hundred thousand pods, so it can be stopped too.
            while (simulation.step())
                if (keepGoing && simulation.steps() % 1024 == 0 && !keepGoing(simulation.now())) return false;
            if (simulation.steps() > steps)
                checkpoints.offer(simulation, std::chrono::steady_clock::now() - startedAt,
                                  &simulation == present.get());
            if (simulation.nextWake() > limit) return true;
            if (keepGoing && !keepGoing(simulation.now())) return false;
            simulation.moveClockTo(simulation.nextWake());
        }
    }
};

Playback::Playback(std::unique_ptr<State> state) : m_state(std::move(state)) {}
Playback::~Playback() = default;

manifest::Read<std::unique_ptr<Playback>> Playback::open(const manifest::Document& document, const Options& options) {
    auto runInput = makeRunInput(document, options);
    if (!runInput) return tl::unexpected(std::move(runInput.error()));
    return std::unique_ptr<Playback>(new Playback(
        std::make_unique<State>(State{document, options, *runInput, std::make_unique<Simulation>(*runInput)})));
}

manifest::Read<void> Playback::replace(const manifest::Document& document) {
    State& state = *m_state;
    const std::optional<Time> difference = firstDifference(state.document, document);
    auto runInput =
        difference ? remakeRunInput(*state.runInput, document, state.options) : makeRunInput(document, state.options);
    if (!runInput) return tl::unexpected(std::move(runInput.error()));
    const Time changedAt = difference && (*runInput)->release == state.runInput->release ? *difference : Time{0};
    state.document = document;
    state.runInput = *runInput;
    state.checkpoints.keepBefore(changedAt, state.runInput);
    state.scout.reset();
    if (state.present->now() < changedAt)
        state.present->follow(state.runInput);
    else
        state.goBackTo([now = state.present->now()](const Simulation& checkpoint) { return checkpoint.now() <= now; });
    return {};
}

bool Playback::seek(Time time, const KeepGoing& keepGoing) {
    State& state = *m_state;
    const auto isEarlyEnough = [time](const Simulation& checkpoint) { return checkpoint.now() <= time; };
    const Simulation* nearest = state.checkpoints.latest(isEarlyEnough);
    if (time < now() || (nearest && nearest->steps() > state.present->steps())) state.goBackTo(isEarlyEnough);
    if (!state.run(*state.present, time, keepGoing)) return false;
    state.present->reword();
    state.present->moveClockTo(time);
    return true;
}

std::optional<Outlook> Playback::outlook(const KeepGoing& keepGoing) {
    State& state = *m_state;
    const Time limit = state.runInput->until.value_or(kLongestOpenRun);
    if (!state.scout)
        state.scout = state.restore([limit](const Simulation& checkpoint) { return checkpoint.now() <= limit; });
    if (!state.run(*state.scout, limit, keepGoing)) return std::nullopt;
    const bool hasSettled = !state.runInput->until && state.scout->nextWake() == kNever;
    return Outlook{hasSettled ? state.scout->now() : limit, state.scout->world().history};
}

bool Playback::stepForward() {
    const Time startedAt = now();
    for (const std::size_t events = eventsOf(*m_state->present); eventsOf(*m_state->present) == events;) {
        if (stepOnce(*m_state->present, startedAt + kLongestOpenRun, startedAt)) continue;
        seek(startedAt);
        return false;
    }
    return true;
}

bool Playback::stepBack() {
    State& state = *m_state;
    const std::size_t events = eventsOf(*state.present);
    // One step can leave several events, so the decision before this one has to be found by running up to this one.
    const auto isWellBefore = [events](const Simulation& checkpoint) { return eventsOf(checkpoint) < events; };
    std::size_t wanted = 0;
    for (const auto scout = state.restore(isWellBefore); eventsOf(*scout) < events; stepOnce(*scout, kNever, kNever))
        wanted = eventsOf(*scout);
    if (wanted == 0) return false;
    const Time shownAt = state.present->world().history.events[wanted - 1].time;
    state.goBackTo([wanted](const Simulation& checkpoint) { return eventsOf(checkpoint) < wanted; });
    while (eventsOf(*state.present) < wanted) stepOnce(*state.present, kNever, shownAt);
    return true;
}

bool Playback::jumpForward() {
    return stepForward() && seek(now());
}

bool Playback::jumpBack() {
    const auto& events = m_state->present->world().history.events;
    for (std::size_t i = events.size(); i-- > 0;)
        if (events[i].time < now()) return seek(Time(events[i].time));
    return false;
}

Time Playback::now() const {
    return m_state->present->now();
}

std::shared_ptr<const Frame> Playback::frame() {
    return m_state->lastFrame = buildFrame(*m_state->present, m_state->lastFrame.get());
}

const Simulation& Playback::furthest() const {
    return m_state->scout && m_state->scout->now() > now() ? *m_state->scout : *m_state->present;
}

const Simulation& Playback::simulation() const {
    return *m_state->present;
}

} // namespace stowage::simulation

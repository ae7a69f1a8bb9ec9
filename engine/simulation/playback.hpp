#pragma once

#include "engine/manifest/document/reader.hpp"
#include "engine/simulation/frame.hpp"
#include "engine/simulation/options.hpp"

#include <functional>

namespace stowage::simulation {

class Simulation;

/// How a run goes, from its start to its end.
struct Outlook {
    Time end{0}; ///< The Scenario's `until`, or else the last moment at which anything happened.
    cluster::History history;
};

/// A run that can be moved to any moment, backwards too. It belongs to one thread at a time.
class Playback {
public:
    /// Asked between instants, with the time reached. False stops the work there.
    using KeepGoing = std::function<bool(Time)>;

    /// Fails on what only the document as a whole can show, such as a pool of an unknown machine.
    static manifest::Read<std::unique_ptr<Playback>> open(const manifest::Document& document, const Options& options);
    ~Playback();

    /// Takes an edited document, keeping what was worked out before the first change. Seek afterwards. On failure
    /// the run is as it was.
    manifest::Read<void> replace(const manifest::Document& document);

    /// Moves to `time`, with all that is due then done. It may lie beyond the end. False if it was stopped.
    bool seek(Time time, const KeepGoing& keepGoing = {});
    /// Runs to the end without moving the present. Empty if it was stopped; asking again carries on.
    std::optional<Outlook> outlook(const KeepGoing& keepGoing = {});

    /// Move by one decision: a placement, a refusal, a controller's action. False when there is none.
    bool stepForward();
    bool stepBack();
    /// Move to the next, or the previous, moment at which there is an event. False when there is none.
    bool jumpForward();
    bool jumpBack();

    Time now() const;
    std::shared_ptr<const Frame> frame();
    /// For the questions in engine/analysis. Good until the next move.
    const Simulation& simulation() const;
    /// The same, as far as the run has been worked out: by `outlook`, or else up to the present.
    const Simulation& furthest() const;

private:
    struct State;
    explicit Playback(std::unique_ptr<State> state);
    std::unique_ptr<State> m_state;
};

} // namespace stowage::simulation

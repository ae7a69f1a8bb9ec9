#pragma once

#include "engine/cluster/history.hpp"
#include "views/theme/theme.hpp"

namespace stowage::views {

struct EventWords {
    enum class Topic : std::uint8_t { Workloads, Scheduling, Disruptions, Hardware };

    const char* label;
    Tone tone;
    Topic topic;
};

EventWords wordsFor(cluster::EventType type);

} // namespace stowage::views

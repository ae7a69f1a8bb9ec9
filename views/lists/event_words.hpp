#pragma once

#include "engine/cluster/history.hpp"
#include "views/theme/theme.hpp"

namespace stowage::views {

struct EventWords {
    enum class Topic : std::uint8_t { Workloads, Scheduling, Disruptions, Hardware, Scaling, Queues };
    static constexpr std::array kTopicNames{"Workloads", "Scheduling", "Disruptions", "Hardware", "Scaling", "Queues"};

    const char* label;
    Tone tone;
    Topic topic;
};

EventWords wordsFor(cluster::EventType type);

} // namespace stowage::views

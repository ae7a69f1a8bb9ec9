#pragma once

#include "views/canvas/colouring.hpp"
#include "views/session/frame_queries.hpp"

namespace stowage::views {

/// What the canvas shows of a frame from afar, in flat arrays. Following a frame's pointers for 100,000 GPUs takes
/// longer than painting them.
struct Overview {
    struct Gpu {
        QRgb colour = 0;
        bool isHeld = false;
        int pod = -1;
        int workload = -1;
    };
    struct Server {
        Name name;
        int firstGpu = 0;
        int gpuCount = 0;
        bool hasTwoHalves = false;
        bool isPlain = false; ///< It has GPUs, and no failure or status to mark.
    };

    Overview(const Frame& frame, const Colouring& colouring);

    std::vector<Gpu> gpus;
    std::vector<Server> servers;
    std::vector<Usage> domains;
};

} // namespace stowage::views

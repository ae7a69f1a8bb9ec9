#include "views/canvas/overview.hpp"

#include "views/canvas/marks.hpp"
#include "views/canvas/site_layout.hpp"

namespace stowage::views {

Overview::Overview(const Frame& frame, const Colouring& colouring) : domains(usageOfDomains(frame)) {
    servers.reserve(frame.servers.size());
    gpus.reserve(domains.front().gpus);
    for (const simulation::ServerView& server : frame.servers) {
        const int first = static_cast<int>(gpus.size()), count = server.layout->gpuCount;
        const bool isPlain = count > 0 && usageOf(server).failed == 0 && statusOf(server).text.isEmpty();
        servers.push_back({server.name(), first, count, hasTwoHalves(*server.layout), isPlain});
        gpus.resize(first + count, {colouring.ofFree(server).rgb()});
        for (const simulation::HoldView& hold : server.holds) {
            const int part = server.layout->units[hold.unit].part;
            if (part >= count) continue;
            const QColor own = colouring.ofHold(server, hold);
            gpus[first + part] = {(isIdle(frame, hold.pod) ? mixed(own, theme().panel, 0.6) : own).rgb(), true,
                                  hold.pod, hold.pod < 0 ? -1 : frame.pods[hold.pod].workload};
        }
    }
}

} // namespace stowage::views

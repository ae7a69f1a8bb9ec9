#include "engine/analysis/schedulers/dialect.hpp"

#include "engine/analysis/schedulers/dialects/dialects.hpp"

namespace stowage::analysis::schedulers {

std::span<const SchedulerKind> schedulerKinds() {
    static constexpr SchedulerKind kKinds[] = {{"kube-scheduler", "kube-scheduler", makeKubeDialect},
                                               {"kueue", "Kueue", makeKueueDialect},
                                               {"volcano", "Volcano", makeVolcanoDialect},
                                               {"kai", "KAI", makeKaiDialect}};
    return kKinds;
}

} // namespace stowage::analysis::schedulers

#include "views/charts/series.hpp"

#include <numeric>

namespace stowage::views {
namespace {

/// As many as the palette has colours for. The rest share a band.
constexpr std::size_t kNamedTenants = 8;

/// Keeps, of the states in each column, the weightiest. After a column, the state that it ended in goes on.
class Thinner {
public:
    Thinner(Stack& stack, int columns) : m_stack(stack), m_width(stack.end / std::max(1, columns / 2) + Time(1)) {}

    void add(Time time, const std::vector<double>& values, double weight) {
        const Time start = time / m_width * m_width;
        if (!m_stack.times.empty() && m_stack.times.back() >= start) {
            if (weight >= m_weight) m_stack.values.back() = values;
            m_weight = std::max(m_weight, weight);
        } else {
            closeColumn(start);
            m_stack.times.push_back(time);
            m_stack.values.push_back(values);
            m_weight = weight;
        }
        m_latest = values;
    }

    void closeColumn(Time next) {
        if (m_stack.times.empty() || m_stack.values.back() == m_latest) return;
        const Time columnEnd = (m_stack.times.back() / m_width + 1) * m_width;
        if (columnEnd > next) return;
        m_stack.times.push_back(columnEnd);
        m_stack.values.push_back(m_latest);
    }

private:
    Stack& m_stack;
    Time m_width;
    double m_weight = 0;
    std::vector<double> m_latest;
};

void addTenants(const Frame& frame, Stack& stack, Thinner& thinner) {
    std::unordered_map<Name, std::size_t> bandOf;
    for (const simulation::TenantView& tenant : frame.tenants) {
        bandOf.emplace(tenant.name, std::min(bandOf.size(), kNamedTenants));
        if (stack.bands.size() <= kNamedTenants)
            stack.bands.push_back(stack.bands.size() < kNamedTenants ? tenant.name.str() : "others");
    }
    std::unordered_map<Name, double> held;
    std::vector<double> values(stack.bands.size());
    const AppendLog<cluster::TenantSample>& samples = frame.history.tenants;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const cluster::TenantSample& sample = samples[i];
        values[bandOf.at(sample.tenant)] += sample.gpus - std::exchange(held[sample.tenant], sample.gpus);
        if (i + 1 == samples.size() || samples[i + 1].time != sample.time)
            thinner.add(sample.time, values, std::reduce(values.begin(), values.end()));
    }
}

void addSamples(const Frame& frame, Plot plot, Thinner& thinner) {
    int preemptions = 0;
    for (const cluster::ClusterSample& sample : frame.history.samples) {
        const double preempted = sample.preemptions - std::exchange(preemptions, sample.preemptions);
        const double waiting = sample.waitingWorkloads;
        const double stuck = sample.stuckWorkloads;
        if (plot == Plot::GpuTime)
            thinner.add(sample.time, {sample.workingGpus, sample.idleGpus, sample.failedGpus, sample.freeGpus},
                        sample.idleGpus + sample.failedGpus);
        else if (plot == Plot::Jobs)
            thinner.add(sample.time, {static_cast<double>(sample.runningWorkloads), waiting, stuck, preempted},
                        waiting + stuck + preempted);
        else
            thinner.add(sample.time, {waiting}, waiting);
    }
}

} // namespace

Stack stackOf(const Frame& frame, Plot plot, int columns) {
    // The present gets some width, so that an edit shows at once. A snapshot has nothing else.
    Stack stack{.end = std::max<Time>(frame.time * 21 / 20, std::chrono::minutes(1))};
    Thinner thinner(stack, columns);
    if (plot == Plot::GpuTime) stack.bands = {"working", "held, idle", "failed", "free"};
    if (plot == Plot::Jobs) stack.bands = {"running", "waiting", "stuck", "pods preempted"};
    if (plot == Plot::Queue) stack.bands = {"workloads waiting"};
    if (plot == Plot::Tenants || plot == Plot::GpuTime) stack.ceiling = frame.summary.gpus;
    plot == Plot::Tenants ? addTenants(frame, stack, thinner) : addSamples(frame, plot, thinner);
    thinner.closeColumn(stack.end);
    return stack;
}

} // namespace stowage::views

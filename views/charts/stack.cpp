#include "views/charts/stack.hpp"

namespace stowage::views {

Thinner::Thinner(Stack& stack, int columns)
    : m_stack(stack), m_width((stack.end - stack.start) / std::max(1, columns / 2) + Time(1)) {}

void Thinner::add(Time time, const std::vector<double>& values, double weight) {
    if (time > m_stack.end) return;
    if (time < m_stack.start) {
        // Only the last of these is in sight.
        m_stack.times.assign(1, m_stack.start);
        m_stack.values.resize(1);
        m_stack.values.front() = values;
        m_weight = weight;
    } else if (const Time start = time / m_width * m_width; !m_stack.times.empty() && m_stack.times.back() >= start) {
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

void Thinner::finish() {
    closeColumn(m_stack.end);
}

void Thinner::closeColumn(Time next) {
    if (m_stack.times.empty() || m_stack.values.back() == m_latest) return;
    const Time columnEnd = (m_stack.times.back() / m_width + 1) * m_width;
    if (columnEnd > next) return;
    m_stack.times.push_back(columnEnd);
    m_stack.values.push_back(m_latest);
    m_weight = 0;
}

std::unordered_map<Name, std::size_t> nameBands(Stack& stack, const std::vector<Name>& names) {
    std::unordered_map<Name, std::size_t> bandOf;
    for (const Name name : names) {
        bandOf.emplace(name, std::min(bandOf.size(), kNamedBands));
        if (stack.bands.size() <= kNamedBands)
            stack.bands.push_back(stack.bands.size() < kNamedBands ? name.str() : "others");
    }
    return bandOf;
}

} // namespace stowage::views

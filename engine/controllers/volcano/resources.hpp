#pragma once

#include "engine/cluster/amounts.hpp"

#include <array>

namespace stowage::controllers::volcano {

// The dimensions that every cluster has. The others follow in order of first mention.
constexpr int kCpu = 0, kMemory = 1, kPods = 2;
/// Volcano takes amounts that are closer than this for equal.
constexpr double kLeastAmount = 0.1;

/// Amounts as Volcano has them, so that its rounding is ours too: floats, in thousandths of all but memory and pods.
class Resources {
public:
    int size() const { return m_size; }
    double operator[](int dimension) const {
        if (dimension < kNear) return m_near[dimension];
        return dimension < m_size ? m_far[dimension - kNear] : 0;
    }
    double& at(int dimension) {
        if (dimension >= m_size) grow(dimension + 1);
        return dimension < kNear ? m_near[dimension] : m_far[dimension - kNear];
    }

    void add(const Resources& other, double times = 1) {
        for (int i = other.m_size - 1; i >= 0; --i) at(i) += times * other[i];
    }
    /// By how much each amount is above the other's, if it is.
    Resources beyond(const Resources& other) const;
    bool isAtMost(const Resources& other) const;
    /// Whatever its number of pods.
    bool isEmpty() const;
    /// Whether both have some of one resource, other than pods.
    bool overlaps(const Resources& other) const;
    /// The greatest fraction that this is of the whole, over the resources that the whole has.
    double shareOf(const Resources& whole) const;

private:
    static constexpr int kNear = 6;

    void grow(int size);

    int m_size = 0;
    std::array<double, kNear> m_near{};
    std::vector<double> m_far;
};

/// Numbers the resources that Volcano's pods and queues name.
class Dimensions {
public:
    Dimensions();

    int size() const { return static_cast<int>(m_names.size()); }
    Name nameOf(int dimension) const { return m_names[dimension]; }
    /// Adds it if it is new. -1 for a name that is no resource to Volcano, such as `limits.cpu`.
    int of(Name resource);
    /// How many of Volcano's units make one of a manifest's.
    static double scaleOf(int dimension) { return dimension == kMemory || dimension == kPods ? 1 : 1000; }
    static double fromAmount(int dimension, std::int64_t amount) {
        return static_cast<double>(amount) * (dimension > kPods ? 1000 : 1);
    }
    /// `4 nvidia.com/gpu`
    std::string describe(int dimension, double amount) const;

    Resources read(const cluster::Amounts& amounts);
    Resources read(const api::ResourceList& resources);

private:
    std::vector<Name> m_names;
};

} // namespace stowage::controllers::volcano

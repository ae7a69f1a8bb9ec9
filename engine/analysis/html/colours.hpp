#pragma once

#include "engine/simulation/frame.hpp"

#include <unordered_map>

namespace stowage::analysis::html {

/// A class of picture.css for each of a few names. The rest share the last.
class Colours {
public:
    static constexpr std::size_t kMostNamed = 8;

    /// The largest keep a colour, in the order given.
    explicit Colours(const std::vector<std::pair<Name, double>>& sizes);
    static Colours ofTenants(const simulation::Frame& frame);

    /// Each with its class.
    const std::vector<std::pair<std::string, std::string>>& legend() const { return m_legend; }
    /// In the legend.
    std::size_t indexOf(Name name) const;
    const std::string& classOf(Name name) const { return m_legend[indexOf(name)].second; }

private:
    std::vector<std::pair<std::string, std::string>> m_legend;
    std::unordered_map<Name, std::size_t> m_indexes;
};

} // namespace stowage::analysis::html

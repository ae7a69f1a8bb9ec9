#pragma once

#include "engine/analysis/schedulers/contest.hpp"

#include <QScrollArea>

namespace stowage::views {

/// In sentences, a side at a time: how each is set up, or what it could not be told.
class SetupPage : public QScrollArea {
public:
    enum class Subject : std::uint8_t { Setup, Losses };

    explicit SetupPage(Subject subject);

    void setReport(const analysis::schedulers::Report& report);
    /// How many things it lists.
    std::size_t count() const { return m_count; }

private:
    Subject m_subject;
    std::size_t m_count = 0;
};

} // namespace stowage::views

#pragma once

#include "engine/manifest/document/document.hpp"

#include <set>

namespace stowage::simulation {

/// What a document's objects say of one another. A workload of a kind that is not modelled leaves nothing out if the
/// input has what its operator made. An autoscaler of pods does, if it would add some at once.
class UnmodelledWork {
public:
    explicit UnmodelledWork(const manifest::Document& document);
    /// Of that document, or of one with another Scenario.
    Notices noticesOf(const manifest::Document& document) const;

private:
    std::set<Notice> m_covered, m_scaling;
};

} // namespace stowage::simulation

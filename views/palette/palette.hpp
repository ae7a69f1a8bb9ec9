#pragma once

#include "views/session/session.hpp"

#include <QTabWidget>

namespace stowage::views {

/// What can be dragged in: workloads, and the machines of the catalogue.
class Palette : public QTabWidget {
public:
    explicit Palette(Session& session);

private:
    std::shared_ptr<const topology::Catalogue> m_catalogue;
};

} // namespace stowage::views

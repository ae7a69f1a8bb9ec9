#pragma once

#include "views/session/cargo.hpp"

#include <QString>

namespace stowage::views {

/// A file of resources/workloads/. Its first two lines are comments: its title, and what it asks for.
struct WorkloadTemplate {
    QString title;
    QString detail;
    int pods = 1;
    Cargo cargo;
};

/// In order of file name.
const std::vector<WorkloadTemplate>& workloadTemplates();

} // namespace stowage::views

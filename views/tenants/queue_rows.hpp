#pragma once

#include "engine/analysis/figures/tenants.hpp"
#include "engine/api/policy.hpp"
#include "views/theme/theme.hpp"

#include <QString>

namespace stowage::views {

using controllers::Tenancy;

/// A line of the Tenants view's tree, for one resource: a queue, one of its flavors, or a namespace.
struct QueueRow {
    enum class Term : std::uint8_t { Guarantee, Deserved, Limit, Weight };
    struct Setting {
        std::optional<double> value;
        Tenancy::Path path;              ///< Empty if it cannot be edited.
        std::optional<double> fieldUnit; ///< As the quota has it.
    };

    QString id; ///< The same from one moment to the next.
    int parent = -1;
    QString name;
    QString detail;
    QString note; ///< Who it borrows from or lends to, or why it admits nothing.
    Tone tone = Tone::Muted;
    Name tenant; ///< Set on a namespace.

    Name resource;
    double used = 0;
    double borrowed = 0;
    std::optional<double> fairShare;
    double scale = 1; ///< What the whole width of its bar stands for.
    std::array<Setting, 4> settings;

    api::ObjectKey key;
    Name apiVersion;

    const Setting& operator[](Term term) const { return settings[static_cast<std::size_t>(term)]; }
};

/// In the order of QueueRow::Term.
inline constexpr std::array kTermNames{"Guarantee", "Deserved", "Limit", "Weight"};

/// Those that any queue has a quota for or uses, GPUs first.
std::vector<Name> resourcesOf(const Tenancy& tenancy);
/// A parent comes before its children.
std::vector<QueueRow> queueRowsOf(const Tenancy& tenancy, Name resource);
/// Under a row of their own. They count GPUs, and a ResourceQuota on those is a namespace's limit. In
/// namespace_rows.cpp.
void addNamespaceRows(std::vector<QueueRow>& rows, const std::vector<analysis::Tenant>& tenants,
                      const std::vector<const api::ResourceQuota*>& quotas, int clusterGpus);
/// Also by the name of a DeviceClass, or of a ResourceQuota's entry.
bool countsGpus(Name resource);

} // namespace stowage::views

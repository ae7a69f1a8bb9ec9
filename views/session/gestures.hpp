#pragma once

#include "views/session/session.hpp"

#include <QMenu>
#include <QWidget>

namespace stowage::views {

/// Something that can be done to the selection. Menus and the inspector's buttons offer the same ones.
struct Gesture {
    enum class Role : std::uint8_t { Health, Delete, Other };

    QString label; ///< `Fail this GPU`.
    QString title; ///< `Fail gpu-3 of h100-0`, for Undo.
    Role role = Role::Other;
    Edit edit;

    bool operator==(const Gesture& other) const { return title == other.title; }
};

std::vector<Gesture> gesturesFor(const Frame& frame, const Selection& selection);
/// The gestures for the selection, then those for what holds it and what it is inside.
void addGestures(QMenu& menu, Session& session);
void popUpGestures(QWidget* parent, Session& session, QPoint where);
/// Gives a list, whose clicks select, a context menu of the gestures.
void offerGestures(QWidget* list, Session& session);
/// Does the selection's gesture of that role, if it has one.
void perform(Session& session, Gesture::Role role);

void setKubernetesMinor(Session& session, int minor);
void setDeviceHealth(Session& session, api::DeviceHealth health);

struct HealthMode {
    const char* name;
    const char* meaning;
};
/// In the order of api::DeviceHealth.
constexpr std::array<HealthMode, 3> kHealthModes{{
    {"Undetected", "Nobody notices a dead device: its pod stays stuck, and new pods can be given it"},
    {"Reported", "No new pod is given a dead device, but the pod that holds it stays stuck"},
    {"Evict", "A pod on a dead device is evicted, and its replacement needs a healthy one"},
}};

} // namespace stowage::views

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
/// The pool that all of the selection's servers come from, or the one that is selected.
std::optional<Selection> poolBehind(const Frame& frame, const Selection& selection);

/// The gestures for the selection, then those for what holds it and what it is inside.
void addGestures(QMenu& menu, Session& session);
void popUpGestures(QWidget* parent, Session& session, QPoint where);
/// Gives a list, whose clicks select, a context menu of the gestures.
void offerGestures(QWidget* list, Session& session);
/// Does the selection's gesture of that role, if it has one.
void perform(Session& session, Gesture::Role role);

} // namespace stowage::views

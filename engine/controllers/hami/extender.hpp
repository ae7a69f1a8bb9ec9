#pragma once

#include "engine/placement/question.hpp"

namespace stowage::controllers::hami {

/// Refuses a node whose cards have no room for the pod's shares, and of the others hands back one.
extern const placement::Extender kExtender;

} // namespace stowage::controllers::hami

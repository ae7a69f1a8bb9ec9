#pragma once

#include "engine/controllers/hami/preferences.hpp"
#include "engine/core/result.hpp"

namespace stowage::controllers::hami {

using SharesByAsk = std::vector<std::vector<cluster::CardShare>>;

/// The cards of one node that each of a pod's containers would get. A rejection's subject is HAMi's own reason, and
/// its cause is that of the card which came closest.
Result<SharesByAsk, cluster::Rejection> chooseCards(const cluster::CardBook& book, const cluster::CardWish& wish);

} // namespace stowage::controllers::hami

#pragma once

#include "views/session/session.hpp"
#include "views/tenants/queue_rows.hpp"

namespace stowage::views {

/// Sets one of a queue's terms where the queue was written, so that it holds from there. Empty text removes it.
void setTerm(Session& session, const QueueRow& row, QueueRow::Term term, const QString& text);

/// Switches Volcano's fairshare on, with that half-life, or off.
void setFairShare(Session& session, std::optional<Duration> halfLife);

} // namespace stowage::views

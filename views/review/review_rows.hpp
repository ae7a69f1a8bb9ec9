#pragma once

#include "engine/analysis/review/diff.hpp"
#include "views/lists/row_list.hpp"

namespace stowage::views {

namespace review = analysis::review;
using ReviewPtr = std::shared_ptr<const review::Review>;

/// A list shows at most this many rows, since laying out more would hold the window up.
constexpr std::size_t kMostRows = 10'000;

/// `count` as far as it can be listed. Where it cannot, the last row says so.
void setCappedRows(RowList& list, std::size_t count, std::function<Row(int)> rowAt);
/// Whether that row of such a list stands for an item.
bool isItemRow(int row, std::size_t count);

Row rowOf(const review::Cause& cause, int rank);
Row rowOf(const review::WaitingWork& work, cluster::WaitingOn waitingOn);
Row rowOf(const review::Messages& messages);
Row rowOf(const review::OddNode& node);
Row rowOf(const review::PoolFacts& pool);
Row rowOf(const review::Match& match);
Row rowOf(const review::Difference& difference);

std::pair<QString, Tone> verdictOf(review::Agreement agreement);
/// A node, a pod or a workload.
Selection selectionOf(const api::ObjectKey& key);
/// The pod that they are about, or else the workload.
Selection selectionOf(const review::Messages& messages);

} // namespace stowage::views

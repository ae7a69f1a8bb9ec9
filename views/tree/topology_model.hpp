#pragma once

#include "views/session/frame_queries.hpp"

#include <QAbstractItemModel>
#include <QVariant>

namespace stowage::views {

/// The canvas's hierarchy as a tree: pools, then domains, servers, NUMA nodes and parts.
class TopologyModel : public QAbstractItemModel {
public:
    struct Load {
        double share = 0;
        bool failed = false;
    };

    using QAbstractItemModel::QAbstractItemModel;

    /// Resets only if the hardware has changed, so that what is expanded stays so.
    void setFrame(FramePtr frame);
    Selection selectionAt(const QModelIndex& index) const;
    QModelIndex indexOf(const Located& what) const;
    Load loadOf(const QModelIndex& index) const;

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex&) const override { return 1; }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    struct Item {
        Name name;
        Located what;
        int numaNode = -1; ///< Set on the item that stands for one.
        int parent = -1;
        int row = 0;
        std::vector<int> children;

        bool operator==(const Item&) const = default;
    };

    static int add(std::vector<Item>& items, int parent, Item item);
    static void addPools(std::vector<Item>& items, const Frame& frame);
    static void addDomain(std::vector<Item>& items, int parent, const Frame& frame, int domain);
    static void addServer(std::vector<Item>& items, int parent, const Frame& frame, int server);
    const Item& itemAt(const QModelIndex& index) const { return m_items[index.isValid() ? index.internalId() : 0]; }

    FramePtr m_frame;
    std::vector<Usage> m_usage;
    std::vector<Item> m_items{1};
};

} // namespace stowage::views

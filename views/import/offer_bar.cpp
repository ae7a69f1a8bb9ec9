#include "views/import/offer_bar.hpp"

#include "engine/manifest/document/stock_clusters.hpp"
#include "engine/manifest/edits/refresh.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QMenu>
#include <QPushButton>

namespace stowage::views {
namespace {

QString captionOf(std::string_view cluster) {
    return qformat("{}: {}", cluster, manifest::describeStockCluster(cluster));
}

} // namespace

OfferBar::OfferBar(Session& session)
    : m_session(session), m_text(new ElidedLabel(Tone::Plain, 13, true)), m_clusters(new QComboBox),
      m_accept(new QPushButton) {
    setSurface(this, "panel", "bottom");
    m_clusters->setAccessibleName("Cluster to add");
    for (const std::string_view name : manifest::stockClusterNames()) m_clusters->addItem(captionOf(name), qstr(name));
    m_accept->setProperty("primary", true);
    auto* later = new QPushButton("Not Now");
    auto* layout = makeLayout<QHBoxLayout>(this, {14, 6, 12, 6}, 6);
    layout->addWidget(m_text, 1);
    for (QWidget* control : QWidgetList{m_clusters, m_accept, later}) layout->addWidget(control);
    hide();

    connect(&session, &Session::documentChanged, this, &OfferBar::look);
    connect(&session, &Session::opened, this, [this] {
        m_wasDismissed = false;
        m_wasReviewed = m_isReviewing;
    });
    connect(later, &QPushButton::clicked, this, [this] {
        m_wasDismissed = true;
        showOffer();
    });
    connect(m_accept, &QPushButton::clicked, this,
            [this] { m_match.isEmpty() ? Q_EMIT reviewWanted() : addCluster(m_clusters->currentData().toString()); });
}

void OfferBar::fillMenu(QMenu& menu) {
    for (const std::string_view name : manifest::stockClusterNames())
        connect(menu.addAction(plainCaption(captionOf(name))), &QAction::triggered, this,
                [this, name] { addCluster(qstr(name)); });
}

void OfferBar::noteReviewing(bool isReviewing) {
    m_isReviewing = isReviewing;
    m_wasReviewed = m_wasReviewed || isReviewing;
    showOffer();
}

void OfferBar::look() {
    const auto question = [](const Engine& engine) {
        return std::pair(manifest::matchingCluster(engine.document), manifest::isSnapshot(engine.document));
    };
    m_session.ask(this, question, [this](std::pair<std::string_view, bool> found) {
        if (std::exchange(m_match, qstr(found.first)) != qstr(found.first) && !m_match.isEmpty())
            m_clusters->setCurrentIndex(m_clusters->findData(m_match));
        m_isSnapshot = found.second;
        showOffer();
    });
}

void OfferBar::showOffer() {
    const bool lacksNodes = !m_match.isEmpty();
    m_text->setText(lacksNodes ? "These manifests come with no nodes. This cluster suits them:"
                               : "This is a snapshot. Review ranks what waits by cause, and finds the odd nodes.");
    m_clusters->setVisible(lacksNodes);
    m_accept->setText(lacksNodes ? "Add the Cluster" : "Review It");
    setVisible(!m_wasDismissed && (lacksNodes || (m_isSnapshot && !m_wasReviewed)));
}

void OfferBar::addCluster(const QString& name) {
    const auto add = [name = name.toStdString()](const manifest::Document& document,
                                                 Time) -> manifest::Read<manifest::Document> {
        return manifest::withStockCluster(document, name).map_error([](std::string why) {
            return Notices{{.severity = Severity::Error, .message = std::move(why)}};
        });
    };
    m_session.edit("Add a cluster", add);
}

} // namespace stowage::views

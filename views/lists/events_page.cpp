#include "views/lists/events_page.hpp"

#include "views/canvas/colouring.hpp"
#include "views/lists/event_words.hpp"
#include "views/session/throttle.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QHBoxLayout>
#include <QShowEvent>
#include <QVBoxLayout>

namespace stowage::views {
namespace {

/// `topic` is -1 for all of them.
std::vector<std::size_t> findEvents(const cluster::History& history, const std::string& text, int topic) {
    // More than anyone scrolls through. A filter, or an earlier moment, reaches the rest.
    constexpr std::size_t kMost = 20'000;
    std::vector<std::size_t> found;
    for (std::size_t i = history.events.size(); i-- > 0 && found.size() < kMost;) {
        const cluster::Event& event = history.events[i];
        const EventWords words = wordsFor(event.type);
        if (topic >= 0 && static_cast<int>(words.topic) != topic) continue;
        if (mentions(event.name.view(), text) || mentions(event.ns.view(), text) || mentions(words.label, text) ||
            mentions(event.message, text))
            found.push_back(i);
    }
    return found;
}

Row rowOfEvent(const Frame& frame, const cluster::Event& event) {
    const EventWords words = wordsFor(event.type);
    return {qstr(event.name),
            event.message.empty() ? dotted({event.kind.view(), event.ns.view()}) : qstr(event.message),
            words.label,
            words.tone,
            qstr(clockTime(event.time)),
            event.ns.empty() ? theme().free : tenantColour(frame, event.ns)};
}

} // namespace

EventsPage::EventsPage(Session& session) : m_session(session) {
    m_filter->setAccessibleName("Filter events");
    m_filter->setPlaceholderText("Filter by name or message");
    m_filter->setClearButtonEnabled(true);
    m_topic->setAccessibleName("Kind of event");
    m_topic->addItem("All");
    for (const char* topic : EventWords::kTopicNames) m_topic->addItem(topic);

    auto* controls = makeLayout<QHBoxLayout>(nullptr, {14, 6, 12, 4}, 6);
    controls->addWidget(m_filter, 1);
    controls->addWidget(m_topic);
    auto* layout = makeLayout<QVBoxLayout>(this);
    layout->addLayout(controls);
    layout->addWidget(m_list, 1);

    followFrames(session, this, [this] { refresh(); });
    connect(m_filter, &QLineEdit::textChanged, this, &EventsPage::refresh);
    connect(m_topic, &QComboBox::currentIndexChanged, this, &EventsPage::refresh);
    connect(m_list, &RowList::chosen, this,
            [this](int row) { m_session.reveal(subjectOf(*m_found.frame, eventAt(row))); });
    connect(m_list, &RowList::activated, this,
            [this](const QModelIndex& index) { m_session.seek(eventAt(index.row()).time); });
}

void EventsPage::showEvent(QShowEvent*) {
    refresh();
}

void EventsPage::refresh() {
    if (!isVisible()) return;
    const auto question = [text = m_filter->text().trimmed().toStdString(),
                           topic = m_topic->currentIndex() - 1](const Engine& engine) {
        return Found{engine.frame, findEvents(engine.frame->history, text, topic)};
    };
    m_session.ask(this, question, [this](const Found& found) {
        if (found.events != m_found.events) m_list->mark(-1);
        m_found = found;
        m_list->setRows(found.events.size(), [found](int row) {
            return rowOfEvent(*found.frame, found.frame->history.events[found.events[row]]);
        });
    });
}

} // namespace stowage::views

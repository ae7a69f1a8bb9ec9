#include "views/tenants/quota_edits.hpp"

#include "engine/core/quantity.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/edits/edits.hpp"
#include "engine/manifest/edits/volcano_edits.hpp"
#include "views/theme/text.hpp"

namespace stowage::views {
namespace {

using manifest::Document;
using manifest::Value;

Value amountOf(const std::string& text) {
    const std::optional<std::int64_t> whole = parseInteger(text);
    return whole ? Value::number(*whole) : Value::string(text);
}

/// Kueue has no limit and no guarantee as such. It says how far from the nominal quota they lie.
Result<Value> valueFor(const QueueRow& row, const std::string& field, const std::string& text) {
    if (text.empty()) return Value();
    if (field != "borrowingLimit" && field != "lendingLimit") return amountOf(text);
    const Result<Quantity> wanted = Quantity::parse(text);
    if (!wanted) return failure(wanted.error());
    const double nominal = row[QueueRow::Term::Deserved].value.value_or(0);
    const double beyond = wanted->approximate() - nominal;
    const double amount = field == "borrowingLimit" ? beyond : -beyond;
    if (amount < 0)
        return failure(fmt::format("it cannot be {} the nominal quota of {}", beyond < 0 ? "below" : "above",
                                   spokenQuota(nominal, row.resource).toStdString()));
    return amountOf(amount == std::floor(amount) ? fmt::format("{:.0f}", amount) : fmt::format("{:.3f}", amount));
}

Value blankQueue(const QueueRow& row) {
    Value metadata = Value::map({{"name", Value::string(row.key.name.view())}});
    if (!row.key.ns.empty()) metadata.set("namespace", Value::string(row.key.ns.view()));
    return Value::map({{"apiVersion", Value::string(row.apiVersion.view())},
                       {"kind", Value::string(row.key.kind.view())},
                       {"metadata", metadata}});
}

} // namespace

void setTerm(Session& session, const QueueRow& row, QueueRow::Term term, const QString& text) {
    const auto change = [row, path = row[term].path, typed = text.trimmed().toStdString()](
                            const Document& document, Time at) -> manifest::Read<Document> {
        const Result<Value> value = valueFor(row, path.back(), typed);
        if (!value) return manifest::fault(value.error());
        const auto write = [&](Value& queue) { manifest::setField(queue, path, *value); };
        if (row.isDeclared) return manifest::withRewritten(document, row.key, at, write);
        Value queue = blankQueue(row);
        write(queue);
        return manifest::withObject(document, std::move(queue));
    };
    constexpr std::array kNouns{"guarantee", "deserved share", "limit", "weight"};
    session.edit(qformat("Set the {} of {}", kNouns[static_cast<std::size_t>(term)], row.key.name), change);
}

void setFairShare(Session& session, std::optional<Duration> halfLife) {
    session.edit(halfLife ? qformat("Use fair share with a half-life of {}", spokenRound(*halfLife))
                          : "Switch fair share off",
                 [halfLife](const Document& document, Time) { return manifest::withFairShare(document, halfLife); });
}

} // namespace stowage::views

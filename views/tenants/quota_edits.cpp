#include "views/tenants/quota_edits.hpp"

#include "engine/core/quantity.hpp"
#include "engine/manifest/edits/edits.hpp"
#include "engine/manifest/edits/kai_edits.hpp"
#include "engine/manifest/edits/volcano_edits.hpp"
#include "views/forms/form_builder.hpp"
#include "views/forms/form_edits.hpp"
#include "views/theme/text.hpp"

namespace stowage::views {
namespace {

using manifest::Document;

/// KAI's fields are plain numbers, and one that is left out is 0.
Result<std::string> numberOfField(double unit, const std::string& text) {
    if (text.empty() || text == "-1") return "-1";
    const Result<Quantity> wanted = Quantity::parse(text);
    if (!wanted) return failure(wanted.error());
    return fmt::format("{:.10g}", wanted->approximate() / unit);
}

/// Kueue has no limit and no guarantee as such. It says how far from the nominal quota they lie.
Result<std::string> textOfField(const QueueRow& row, const std::string& field, const std::string& text) {
    if (text.empty() || (field != "borrowingLimit" && field != "lendingLimit")) return text;
    const Result<Quantity> wanted = Quantity::parse(text);
    if (!wanted) return failure(wanted.error());
    const double nominal = row[QueueRow::Term::Deserved].value.value_or(0);
    const double beyond = wanted->approximate() - nominal;
    const double amount = field == "borrowingLimit" ? beyond : -beyond;
    if (amount < 0)
        return failure(fmt::format("it cannot be {} the nominal quota of {}", beyond < 0 ? "below" : "above",
                                   spokenQuota(nominal, row.resource).toStdString()));
    return amount == std::floor(amount) ? fmt::format("{:.0f}", amount) : fmt::format("{:.3f}", amount);
}

} // namespace

void setTerm(Session& session, const QueueRow& row, QueueRow::Term term, const QString& text) {
    FieldPath path;
    for (const std::string& step : row[term].path) path = path / step;
    const std::string written = text.trimmed().toStdString();
    const std::optional<double>& unit = row[term].fieldUnit;
    const auto form = row.fairShare ? spelling::kNumber : spelling::kQuantity;
    const auto change = [row, path, form,
                         typed =
                             unit ? numberOfField(*unit, written) : textOfField(row, row[term].path.back(), written)](
                            const Document& document, Time at) -> manifest::Read<Document> {
        if (!typed) return manifest::fault(typed.error());
        Objects before = manifest::objectAndCompanions(document, row.key, at);
        if (before.empty() && row.fairShare) before.push_back(manifest::queueOfKaiChart(row.key.name));
        if (before.empty()) before.push_back(blankObject(row.key, row.apiVersion));
        // The cell is one box of the queue's form, shown by itself.
        Objects after = before;
        FormBuilder(before, topology::Catalogue::builtin()).box({}, path, form, {}).write(after, *typed);
        return withChanged(document, at, before, after);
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

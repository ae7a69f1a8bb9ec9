#include "engine/analysis/reports/json_fields.hpp"
#include "engine/analysis/review/reports.hpp"
#include "engine/core/json_writer.hpp"

namespace stowage::analysis::review {
namespace {

void writeNames(JsonWriter& json, std::string_view name, const std::vector<Name>& names) {
    json.key(name).list(names, [&](Name each) { json.value(each); });
}

void writeMessages(JsonWriter& json, const Messages& messages) {
    writeKey(json, messages.workload);
    json.field("pod", orNull(messages.pod.view()));
    const bool isReading = messages.agreement == Agreement::OwnReading;
    json.field("message", isReading ? messages.recorded : std::optional(messages.own));
    json.field("recordedMessage", messages.recorded);
    json.field("agreement", orNull(messages.recorded || isReading ? toString(messages.agreement) : ""));
}

void writeCause(JsonWriter& json, const Cause& cause) {
    json.field("cause", cause.title);
    json.field("waitingOn", orNull(cause.waitingOn == cluster::WaitingOn::Nothing ? "" : toString(cause.waitingOn)));
    json.field("gpus", cause.gpus);
    json.field("pods", cause.pods);
    json.field("missingPods", cause.missingPods);
    writeNames(json, "tenants", cause.tenants);
    writeObjects(json, "workloads", cause.work, [&](const WaitingWork& work) {
        writeMessages(json, work.messages);
        json.field("why", work.why.text());
        json.field("gpus", work.gpus);
        json.field("pods", work.pods);
        json.field("missingPods", work.missingPods);
    });
}

void writeOddNode(JsonWriter& json, const OddNode& node) {
    json.field("name", node.name);
    json.field("pool", orNull(node.pool.view()));
    json.field("gpusLost", node.gpusLost);
    writeObjects(json, "oddities", node.oddities, [&](const OddNode::Oddity& oddity) {
        json.field("type", toString(oddity.kind));
        json.field("message", oddity.text);
    });
}

void writeLinks(JsonWriter& json, std::string_view name, const Chain& links) {
    writeObjects(json, name, links, [&](const Link& link) {
        writeKey(json, link.about);
        json.field("says", link.says);
    });
}

void writePool(JsonWriter& json, const PoolFacts& pool) {
    json.field("name", orNull(pool.pool.view()));
    json.field("machineType", pool.machineType);
    json.field("machine", orNull(pool.machine.view()));
    json.field("product", orNull(pool.product.view()));
    json.field("nodes", pool.nodes);
    json.field("gpus", pool.gpus);
    json.field("gpusInUse", pool.gpusInUse);
    json.field("blocks", pool.blocks);
    json.field("racks", pool.racks);
    json.field("nvLinkDomains", pool.nvLinkDomains);
    writeNames(json, "zones", pool.zones);
}

void writeTotals(JsonWriter& json, const Totals& totals) {
    for (const Figure& figure : figuresOf(totals)) json.field(figure.field, figure.value);
}

template <typename Fill>
std::string reportOf(const char* kind, Fill fill) {
    std::string out;
    JsonWriter json(out);
    json.object([&] {
        json.field("apiVersion", "stowage/v1");
        json.field("kind", kind);
        fill(json);
    });
    return out + "\n";
}

} // namespace

void writeKey(JsonWriter& json, const api::ObjectKey& key) {
    json.field("kind", key.kind);
    json.field("namespace", orNull(key.ns.view()));
    json.field("name", key.name);
}

void writeDifferences(JsonWriter& json, const std::vector<Difference>& differences) {
    writeObjects(json, "objects", differences, [&](const Difference& each) {
        writeKey(json, each.key);
        json.field("change", toString(each.change));
        json.field("detail", each.detail);
    });
}

std::string reviewJson(const Review& review, const std::vector<Match>& matches, const Notices& notices) {
    return reportOf("Review", [&](JsonWriter& json) {
        json.field("time", review.time);
        json.field("context", orNull(review.context));
        json.field("takenAt", orNull(review.takenAt));
        json.key("summary").object([&] { writeTotals(json, review.totals); });
        json.key("agreement").object([&] {
            json.field("recorded", review.totals.recorded());
            json.field("agree", review.totals.agreeing());
            constexpr const char* kFields[] = {"differs", "starts", "sameReasons", "same"};
            for (std::size_t i = 0; i < std::size(kFields); ++i) json.field(kFields[i], review.totals.messages[i]);
        });
        writeObjects(json, "causes", review.causes, [&](const Cause& cause) { writeCause(json, cause); });
        writeObjects(json, "messages", review.messages, [&](const Messages& messages) {
            writeMessages(json, messages);
            json.field("count", messages.count);
        });
        writeObjects(json, "oddNodes", review.oddNodes, [&](const OddNode& node) { writeOddNode(json, node); });
        writeObjects(json, "idleNodes", review.idleNodes, [&](const Stay& stay) {
            json.field("name", stay.node);
            json.field("pool", orNull(stay.pool.view()));
            json.field("gpus", stay.gpus);
            json.field("use", stay.use);
            json.field("costPerDay", stay.costPerDay);
            json.field("isExamplePrice", stay.isExamplePrice);
            writeLinks(json, "keptBy", {stay.chain.begin() + 1, stay.chain.end()});
        });
        writeObjects(json, "blockedDrains", review.blockedDrains, [&](const BlockedDrain& drain) {
            json.field("name", drain.node);
            writeLinks(json, "blockers", drain.blockers);
        });
        writeObjects(json, "pools", review.pools, [&](const PoolFacts& pool) { writePool(json, pool); });
        json.key("labels").object([&] {
            for (std::size_t role = 0; role < kRoleFields.size(); ++role)
                json.field(kRoleFields[role], orNull(review.labels[role].key.view()));
        });
        writeObjects(json, "matches", matches, [&](const Match& match) {
            writeKey(json, match.key);
            json.field("state", toString(match.state));
            json.field(match.key.kind == "Node" ? "pool" : "node", orNull(match.place.view()));
            json.field("gpus", match.gpus);
        });
        writeNotices(json, notices);
    });
}

std::string diffJson(const SnapshotDiff& diff) {
    constexpr const char* kSides[] = {"before", "after"};
    return reportOf("Diff", [&](JsonWriter& json) {
        for (std::size_t side = 0; side < 2; ++side)
            json.key(kSides[side]).object([&] {
                json.field("takenAt", orNull(diff.takenAt[side]));
                writeTotals(json, diff.totals[side]);
            });
        writeObjects(json, "causes", diff.causes, [&](const CauseChange& cause) {
            json.field("cause", cause.title);
            for (std::size_t side = 0; side < 2; ++side)
                json.key(kSides[side]).object([&] {
                    json.field("gpus", cause.gpus[side]);
                    json.field("pods", cause.pods[side]);
                });
        });
        writeDifferences(json, diff.objects);
    });
}

} // namespace stowage::analysis::review

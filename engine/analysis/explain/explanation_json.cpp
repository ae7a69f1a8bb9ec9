#include "engine/analysis/explain/explanation.hpp"
#include "engine/analysis/reports/json_fields.hpp"
#include "engine/core/json_writer.hpp"
#include "engine/manifest/syntax/json_text.hpp"
#include "engine/simulation/simulation.hpp"

namespace stowage::analysis {
namespace {

using manifest::Value;

template <typename Item, typename Fill>
void writeObjects(JsonWriter& json, std::string_view key, const std::vector<Item>& items, Fill fill) {
    json.key(key).list(items, [&](const Item& item) { json.object([&] { fill(item); }); });
}

void writeTexts(JsonWriter& json, std::string_view key, const std::vector<std::string>& texts) {
    json.key(key).list(texts, [&json](const std::string& text) { json.value(text); });
}

void writeWaitingOn(JsonWriter& json, cluster::WaitingOn waitingOn) {
    json.field("waitingOn",
               waitingOn == cluster::WaitingOn::Nothing ? std::nullopt : std::optional(toString(waitingOn)));
}

void writeChain(JsonWriter& json, std::string_view key, const Chain& chain) {
    writeObjects(json, key, chain, [&json](const Link& link) {
        writeIdentity(json, link.about);
        json.field("depth", link.depth);
        json.field("says", link.says);
    });
}

void writeFix(JsonWriter& json, const Fix& fix) {
    json.field("description", fix.description);
    json.field("type", toString(fix.kind));
    json.field("lastResort", fix.isLastResort);
    json.field("startsAt", fix.startsAt);
    json.field("addedNodes", fix.addedNodes);
    json.field("addedCostPerHour", fix.addedCostPerHour);
    writeObjects(json, "disturbs", fix.disturbs, [&json](const Disturbance& each) {
        writeIdentity(json, each.workload);
        json.field("how", each.how);
    });
    json.field("diff", fix.diff);
    writeObjects(json, "commands", fix.commands, [&json](const Command& command) {
        writeTexts(json, "argv", command.argv);
        if (!command.input.empty()) json.field("stdin", command.input);
    });
    writeTexts(json, "manual", fix.manual);
    json.key("objects").list(fix.objects, [&json](const Value& object) { writeValue(json, object); });
}

void writeHeadroom(JsonWriter& json, const Headroom& headroom) {
    json.field("gpusFree", headroom.freeGpus);
    json.field("gpusFailed", headroom.failedGpus);
    writeObjects(json, "freeGpus", headroom.shares, [&json](const Headroom::Share& share) {
        json.field("gpus", share.gpus);
        json.field("usable", share.isUsable);
        json.field("reason", share.reason);
    });
    writeObjects(json, "largestJobs", headroom.largest, [&json](const Headroom::LargestJob& job) {
        json.field("model", job.model);
        json.field("gpusInOnePod", job.inOnePod);
        json.field("server", job.server);
        json.field("gpusInOneRack", job.inOneRack);
        json.field("rack", job.rack);
        json.field("gpusInAll", job.inAll);
        json.field("servers", job.servers);
    });
}

} // namespace

std::string explanationJson(const Explanation& explanation) {
    std::string text;
    JsonWriter json(text);
    const WaitingStory& story = explanation.story;
    const FixSearch& search = explanation.search;
    json.object([&] {
        json.key("about").object([&] { writeIdentity(json, explanation.key); });
        json.field("time", explanation.time);
        json.field("waits", explanation.waits);
        json.field("summary", story.summary);
        writeWaitingOn(json, story.waitingOn);
        json.field("message", story.message);
        json.field("ownReadingFor", orNull(story.readFor.view()));
        writeChain(json, "chain", story.chain);
        if (explanation.stay) {
            json.field("use", explanation.stay->use);
            json.field("costPerDay", explanation.stay->costPerDay);
            writeChain(json, "drainBlockers", explanation.drainBlockers);
        }
        writeObjects(json, "recordedEvents", explanation.events, [&json](const Saying& event) {
            writeIdentity(json, event.about);
            json.field("reason", event.reason);
            json.field("source", event.source);
            json.field("message", event.message);
            json.field("count", event.count);
            json.field("age", event.age);
        });
        writeObjects(json, "inTheWay", story.inTheWay,
                     [&json](const api::ObjectKey& key) { writeIdentity(json, key); });
        writeObjects(json, "funnel", story.funnel, [&json](const FunnelStep& step) {
            json.field("step", step.label);
            json.field("servers", step.servers);
        });
        writeObjects(json, "servers", story.servers, [&json](const ServerAnswer& answer) {
            json.field("name", answer.server);
            writeTexts(json, "blockers", answer.blockers);
        });
        writeObjects(json, "nearestMisses", story.nearestMisses, [&json](const NearMiss& miss) {
            json.field("server", miss.server);
            json.field("how", miss.how);
        });
        writeObjects(json, "fixes", search.fixes, [&json](const Fix& fix) { writeFix(json, fix); });
        json.field("startsByItselfAt", search.startsByItself);
        json.field("reruns", search.reruns);
        json.field("budgetRanOut", search.budgetRanOut);
        writeTexts(json, "notes", search.notes);
        writeHeadroom(json, explanation.headroom);
    });
    return text + "\n";
}

std::string overviewJson(const simulation::Simulation& run) {
    std::string text;
    JsonWriter json(text);
    json.object([&] {
        json.field("time", run.now());
        writeObjects(json, "waiting", listWaiting(run), [&json](const WaitingLine& line) {
            writeIdentity(json, line.key);
            json.field("summary", line.why->plainly());
            writeWaitingOn(json, line.why->waitingOn);
        });
        writeHeadroom(json, measureHeadroom(run));
    });
    return text + "\n";
}

} // namespace stowage::analysis

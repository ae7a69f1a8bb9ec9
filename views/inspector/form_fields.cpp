#include "views/inspector/form_fields.hpp"

#include "engine/core/text.hpp"
#include "engine/manifest/edits/edits.hpp"

#include <algorithm>

namespace stowage::views {
namespace {

using manifest::Value;
using Objects = std::vector<Value>;
/// Finds a map, making it if need be.
using Place = std::function<Value&(Objects&)>;

Value scalar(const std::string& text, bool numeric) {
    const std::optional<std::int64_t> number = parseInteger(text);
    return numeric && number ? Value::number(*number) : Value::string(text);
}

Place under(Place parent, std::string key) {
    return
        [parent = std::move(parent), key = std::move(key)](Objects& all) -> Value& { return parent(all).member(key); };
}

Place objectAt(std::size_t index) {
    return [index](Objects& all) -> Value& { return all[index]; };
}

Place itemOf(Place list, std::size_t index) {
    return [list = std::move(list), index](Objects& all) -> Value& { return list(all).children()[index]; };
}

class FieldFinder {
public:
    explicit FieldFinder(Objects objects) : m_objects(std::move(objects)) {}

    std::vector<FormField> find() {
        if (!manifest::podSpecsOf(m_objects.front()).empty()) addWorkload(m_objects.front()["kind"].text());
        return std::move(m_fields);
    }

private:
    void add(std::string label, std::string example, const Place& place, const std::string& key, bool numeric = false) {
        const auto write = [place, key, numeric](Objects& all, const std::string& text) {
            Value& map = place(all);
            if (map.isNull()) map.member(key); // A null would be written out as such.
            text.empty() ? map.erase(key) : void(map.set(key, scalar(text, numeric)));
        };
        m_fields.push_back({std::move(label), std::move(example), place(m_objects)[key].text(), write});
    }

    void addWorkload(const std::string& kind) {
        const Place pod = [](Objects& all) -> Value& { return *manifest::podSpecsOf(all.front()).front(); };
        const std::size_t tasks = m_spec(m_objects)["tasks"].children().size();
        if (kind == "Job" && tasks == 0) addPodCount("parallelism");
        for (std::size_t i = 0; i < tasks; ++i) {
            const Place task = itemOf(under(m_spec, "tasks"), i);
            add(tasks == 1 ? "Pods" : "Pods of " + task(m_objects)["name"].text(), "0", task, "replicas", true);
        }
        if (isOneOf(kind, "Deployment StatefulSet ReplicaSet")) addPodCount("replicas");
        for (std::size_t i = 1; i < m_objects.size(); ++i)
            addRequests(under(under(under(objectAt(i), "spec"), "spec"), "devices"));
        if (!pod(m_objects)["containers"].children().empty())
            addResources(under(itemOf(under(pod, "containers"), 0), "resources"));
        add("Priority class", "none", pod, "priorityClassName");
        add("Works for", "ever", under(under(objectAt(0), "metadata"), "annotations"), "stowage/duration");
        for (const Value& label : std::vector(pod(m_objects)["nodeSelector"].children()))
            add("Only on " + label.key().substr(label.key().rfind('/') + 1), "any", under(pod, "nodeSelector"),
                label.key());
    }

    /// Completions and a gang's quorum follow the count, where they were equal to it.
    void addPodCount(const std::string& key) {
        add("Pods", "1", m_spec, key, true);
        m_fields.back().write = [key, plain = m_fields.back().write](Objects& all, const std::string& text) {
            if (text.empty()) return;
            const Value before = all.front()["spec"][key];
            plain(all, text);
            if (before.isNull()) return;
            if (all.front()["spec"]["completions"] == before)
                all.front().member("spec").set("completions", scalar(text, true));
            for (Value& object : all)
                if (object["spec"]["schedulingPolicy"]["gang"]["minCount"] == before)
                    object.member("spec").member("schedulingPolicy").member("gang").set("minCount", scalar(text, true));
        };
    }

    void addRequests(const Place& devices) {
        for (std::size_t i = 0; i < devices(m_objects)["requests"].children().size(); ++i) {
            const Place request = itemOf(under(devices, "requests"), i);
            const Value found = request(m_objects);
            if (!found["exactly"].isMap()) continue;
            const Place exactly = under(request, "exactly");
            add("Devices: " + found["name"].text(), "1", exactly, "count", true);
            for (const Value& capacity : found["exactly"]["capacity"]["requests"].children())
                add("Device " + capacity.key(), "all", under(under(exactly, "capacity"), "requests"), capacity.key());
        }
    }

    void addResources(const Place& resources) {
        add("CPU", "none", under(resources, "requests"), "cpu");
        add("Memory", "none", under(resources, "requests"), "memory");
        for (const Value& limit : std::vector(resources(m_objects)["limits"].children())) {
            if (limit.key().find('/') == std::string::npos) continue;
            add(limit.key(), "none", under(resources, "limits"), limit.key());
            // An extended resource's request has to equal its limit, which it does when it is left out.
            m_fields.back().write = [resources, key = limit.key(),
                                     plain = m_fields.back().write](Objects& all, const std::string& text) {
                plain(all, text);
                if (Value* requests = resources(all).find("requests")) requests->erase(key);
            };
        }
    }

    Objects m_objects;
    Place m_spec = under(objectAt(0), "spec");
    std::vector<FormField> m_fields;
};

} // namespace

std::vector<FormField> formFieldsOf(const std::vector<manifest::Value>& objects, const topology::Catalogue& catalogue) {
    if (objects.empty()) return {};
    const Value& object = objects.front();
    if (manifest::isPool(object)) return poolFields(object, catalogue);
    return object["kind"].text() == "Scenario" ? scenarioFields(object) : FieldFinder(objects).find();
}

} // namespace stowage::views

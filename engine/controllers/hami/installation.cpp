#include "engine/controllers/hami/installation.hpp"

#include "engine/api/names.hpp"
#include "engine/api/node_pool.hpp"
#include "engine/core/text.hpp"
#include "engine/topology/hami_cards.hpp"

#include <algorithm>

namespace stowage::controllers::hami {
namespace {

const Name kInstallationName("hami");

/// All that an input shows of HAMi.
class Signs {
public:
    explicit Signs(const std::vector<api::ObjectPtr>& objects) : m_objects(objects) {
        for (const api::ObjectPtr& object : objects) note(object);
    }

    bool areThere() const { return m_areThere; }

    std::shared_ptr<api::hami::Installation> installation() const {
        auto made = api::makeObject<api::hami::Installation>("hami.io/v1", "Installation", {}, kInstallationName);
        const auto flag = [this](const char* name) { return m_flags.valueOf(Name(name)); };
        if (const Name* name = m_flags.find(Name("--scheduler-name")); name || !m_profileName.empty())
            made->schedulerName = name ? *name : m_profileName;
        made->overwritesDefault =
            !isOneOf(flag("--force-overwrite-default-scheduler").view(), "false False FALSE f F 0");
        made->nodePolicy = flag("--node-scheduler-policy");
        made->cardPolicy = flag("--gpu-scheduler-policy");
        for (const std::string_view pair : split(flag("--node-label-selector").view(), ','))
            if (const std::size_t equals = pair.find('='); equals != std::string_view::npos)
                made->nodeSelector.set(Name(pair.substr(0, equals)), Name(pair.substr(equals + 1)));
        if (m_config)
            made->devices = m_config->devices;
        else if (!m_count.empty())
            made->devices.count = m_count;
        return made;
    }

    /// A designed pool comes with the whole chart. Otherwise only the webhook's work can show that it is there.
    bool implyWebhook(Name schedulerName, Notices& notices) const {
        if (m_hasWebhook || m_hasPool) return !m_hasWebhook;
        const api::Pod* routed = routedPod(schedulerName);
        if (routed)
            notices.push_back(routed->notice(
                Severity::Info, fmt::format("it has the scheduler {} and its template does not, so HAMi's webhook, "
                                            "which is not in the input, is taken to be called for every new pod",
                                            schedulerName)));
        return routed != nullptr;
    }

private:
    void note(const api::ObjectPtr& object) {
        if (const auto pod = api::as<api::Pod>(object)) return note(*pod->spec);
        if (const auto node = api::as<api::Node>(object)) return note(*node);
        if (api::asWorkload(object)) {
            for (const api::PodSet& set : api::podSetsOf(object))
                if (set.pod.spec) note(*set.pod.spec);
        } else if (const auto pool = api::as<api::NodePool>(object)) {
            m_hasPool |= pool->hami.has_value();
            if (pool->nodeTemplate) note(*pool->nodeTemplate);
        } else if (const auto configuration = api::as<api::SchedulerConfiguration>(object)) {
            for (const api::SchedulerProfile& profile : configuration->profiles)
                if (profile.extender == api::hami::kExtender && m_profileName.empty())
                    m_profileName = profile.schedulerName;
        } else if (const auto config = api::as<api::hami::DeviceConfig>(object)) {
            m_config = config;
        }
        m_hasWebhook |= api::as<api::hami::Webhook>(object) != nullptr;
        m_areThere |= m_hasPool || m_hasWebhook || m_config || !m_profileName.empty();
    }

    void note(const api::PodSpec& spec) {
        if (m_flags.empty()) m_flags = spec.hamiFlags;
        m_areThere |= spec.schedulerName == api::hami::kScheduler || !m_flags.empty();
    }

    void note(const api::Node& node) {
        if (m_count.empty()) m_count = topology::hamiCountOn(node);
        m_areThere |= !m_count.empty();
    }

    /// One that a cluster has stored with that scheduler, though the template that it has the labels of names none.
    const api::Pod* routedPod(Name schedulerName) const {
        std::map<Name, std::set<api::Labels>> plainTemplates;
        for (const api::ObjectPtr& object : m_objects)
            for (const api::PodSet& set : api::asWorkload(object) ? api::podSetsOf(object) : api::PodSets())
                if (set.pod.spec && set.pod.spec->schedulerName == api::names::kDefaultScheduler &&
                    !set.pod.labels.empty())
                    plainTemplates[object->key.ns].insert(set.pod.labels);
        for (const api::ObjectPtr& object : m_objects)
            if (const auto pod = api::as<api::Pod>(object);
                pod && pod->createdAt != 0 && pod->spec->schedulerName == schedulerName &&
                schedulerName != api::names::kDefaultScheduler &&
                std::ranges::any_of(plainTemplates[pod->key.ns],
                                    [&pod](const api::Labels& labels) { return pod->labels.includes(labels); }))
                return pod.get();
        return nullptr;
    }

    const std::vector<api::ObjectPtr>& m_objects;
    api::Labels m_flags;
    std::shared_ptr<const api::hami::DeviceConfig> m_config;
    Name m_profileName;
    Name m_count; ///< As the first node offers it.
    bool m_hasPool = false;
    bool m_hasWebhook = false;
    bool m_areThere = false;
};

/// As the chart has it. A profile of the same name in the input comes before it.
api::ObjectPtr chartsProfileFor(const api::hami::Installation& installation) {
    auto configuration = api::makeObject<api::SchedulerConfiguration>("kubescheduler.config.k8s.io/v1",
                                                                      "KubeSchedulerConfiguration", {}, Name("~hami"));
    const api::hami::Devices& devices = installation.devices;
    api::SchedulerProfile& profile = configuration->profiles.emplace_back();
    profile.schedulerName = installation.schedulerName.empty() ? api::hami::kScheduler : installation.schedulerName;
    profile.extender = api::hami::kExtender;
    profile.ignoredResources = {devices.count, devices.memory, devices.percentage, devices.cores, devices.priority};
    for (const std::string_view measure : split(api::hami::kOtherMeasures, ' '))
        profile.ignoredResources.emplace_back(measure);
    return configuration;
}

api::ObjectPtr chartsWebhook() {
    auto webhook = api::makeObject<api::hami::Webhook>("admissionregistration.k8s.io/v1",
                                                       "MutatingWebhookConfiguration", {}, Name("hami-webhook"));
    webhook->namespaces = webhook->pods = {{{Name("hami.io/webhook"), api::Operator::NotIn, {Name("ignore")}}}};
    return webhook;
}

} // namespace

std::vector<api::ObjectPtr> installationImpliedBy(const std::vector<api::ObjectPtr>& objects, Notices& notices) {
    const Signs signs(objects);
    if (!signs.areThere()) return {};
    const auto installation = signs.installation();
    std::vector<api::ObjectPtr> implied{installation, chartsProfileFor(*installation)};
    if (signs.implyWebhook(installation->schedulerName, notices)) implied.push_back(chartsWebhook());
    return implied;
}

const api::hami::Installation& installationOf(const cluster::Cluster& cluster) {
    static const api::hami::Installation kDefaults;
    const auto* installation = cluster.objects().find<api::hami::Installation>(kInstallationName);
    return installation ? *installation : kDefaults;
}

const api::hami::Devices& devicesOf(const cluster::Cluster& cluster) {
    const auto configs = cluster.objects().inAnyNamespace<api::hami::DeviceConfig>();
    return configs.empty() ? installationOf(cluster).devices : configs.front()->devices;
}

} // namespace stowage::controllers::hami

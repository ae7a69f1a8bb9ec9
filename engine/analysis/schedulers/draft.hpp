#pragma once

#include "engine/analysis/schedulers/account.hpp"
#include "engine/analysis/schedulers/templates.hpp"
#include "engine/api/resources.hpp"

namespace stowage::analysis::schedulers {

manifest::Value objectNamed(std::string_view apiVersion, std::string_view kind, Name name, Name ns = {});
/// As a manifest would have that much of the resource.
manifest::Value amountOf(double amount, Name resource);

/// A workload on its way from one scheduler to another.
class Draft {
public:
    enum class Form : std::uint8_t {
        Workload,
        Part,  ///< What a workload has made. Its pods are edited like that one's, and nothing else is.
        Entry, ///< Of a Demand, which makes the gangs of its jobs by itself.
    };
    enum class Pods : std::uint8_t { All, Members };

    /// `runtime` is a TrainJob's own copy of the one that has its pods.
    Draft(manifest::Value object, Form form, manifest::Value runtime = {});

    Form form() const { return m_form; }
    manifest::Value& object() { return m_object; }

    /// Takes out all that speaks to a scheduler, and writes in its place what needs none.
    void makeNeutral(const Work& work, bool keepsSharedGpus);

    void label(std::string_view key, std::string_view value);
    void annotate(std::string_view key, std::string_view value);
    /// On each Job that it is, or makes on a schedule.
    void annotateJobs(std::string_view key, std::string_view value);
    void labelPods(std::string_view key, std::string_view value, Pods which = Pods::All);
    void annotatePods(std::string_view key, std::string_view value, Pods which = Pods::All);
    void setInPods(std::string_view path, const manifest::Value& value, Pods which = Pods::All);
    /// Of an entry, for one of its tenants.
    void nameQueue(Name tenant, Name queue);
    /// Has its pods claim the GPUs that they asked for as a count. Gives the counts, each of which needs a template.
    std::set<int> claimGpus(Name resource);
    static Name templateForGpus(int count) { return Name(fmt::format("whole-gpus-{}", count)); }

    /// An object that is submitted with it.
    void accompany(manifest::Value companion);
    /// Its companions, and then itself.
    std::vector<manifest::Value> finish();

private:
    void editPods(Pods which, const std::function<void(const PodPlace&)>& edit);
    void markPods(std::string_view list, std::string_view key, std::string_view value, Pods which);

    manifest::Value m_object;
    Form m_form;
    manifest::Value m_runtime;
    std::vector<manifest::Value> m_companions;
};

} // namespace stowage::analysis::schedulers

#pragma once

#include "views/forms/form_builder.hpp"

namespace stowage::views {

// Each is in the file of its name.
std::vector<FormPage> demandForm();
std::vector<FormPage> kaiQueueForm();
std::vector<FormPage> kueueQuotaForm();
std::vector<FormPage> planForm();
std::vector<FormPage> poolForm();
std::vector<FormPage> resourceQuotaForm();
std::vector<FormPage> scenarioForm();
std::vector<FormPage> volcanoQueueForm();
std::vector<FormPage> workloadForm();

inline constexpr Form kForms[] = {
    {"", "ResourceQuota", resourceQuotaForm, Form::Effect::WhereWritten},
    {"kueue.x-k8s.io", "ClusterQueue", kueueQuotaForm, Form::Effect::WhereWritten},
    {"kueue.x-k8s.io", "Cohort", kueueQuotaForm, Form::Effect::WhereWritten},
    {"scheduling.run.ai", "Queue", kaiQueueForm, Form::Effect::WhereWritten},
    {"scheduling.volcano.sh", "NamespaceQueue", volcanoQueueForm, Form::Effect::WhereWritten},
    {"scheduling.volcano.sh", "Queue", volcanoQueueForm, Form::Effect::WhereWritten},
    {"stowage", "Demand", demandForm, Form::Effect::WhereWritten},
    {"stowage", "NodePool", poolForm, Form::Effect::WhereWritten},
    {"stowage", "Plan", planForm, Form::Effect::WhereWritten},
    {"stowage", "Scenario", scenarioForm, Form::Effect::WhereWritten},
};
/// For any other kind that holds a pod spec.
inline constexpr Form kWorkloadForm{"", "", workloadForm, Form::Effect::AtPresent};

} // namespace stowage::views

#pragma once

#include "engine/analysis/schedulers/groups.hpp"
#include "engine/analysis/schedulers/survey.hpp"
#include "engine/api/kai.hpp"
#include "engine/api/workloads.hpp"

namespace stowage::analysis::schedulers {

/// The labels and annotations that a workload has for the schedulers, wherever in it they are.
api::Labels marksOf(manifest::Value workload);
/// The same, of one that was generated.
api::Labels marksOf(const api::Workload& workload);

/// A workload, in no scheduler's words.
struct Terms {
    Work work;
    std::optional<api::ObjectKey> queue; ///< Its API group, and its name as Tenancy has it.
    std::optional<api::ObjectKey> group; ///< The PodGroup that its pods name.
    bool isBatch = false;                ///< It is in a queue or a gang, or names another scheduler.
    std::vector<std::string> lost;
};

/// Reads the terms on which a workload asks to be scheduled, in the words of whichever scheduler it was written for.
class TermsReader {
public:
    TermsReader(const Survey& survey, const WrittenGroups& groups, Account& account);

    Terms read(const api::ObjectPtr& object, const api::Labels& marks);

private:
    class Reading;

    const Survey& m_survey;
    const WrittenGroups& m_groups;
    Account& m_account;
    std::set<Name> m_profiles;
    std::vector<std::shared_ptr<const api::kai::Topology>> m_kaiTopologies; ///< A level can go by an alias of theirs.
    Name m_defaultClass;
};

} // namespace stowage::analysis::schedulers

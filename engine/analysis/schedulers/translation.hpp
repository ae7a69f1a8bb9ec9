#pragma once

#include "engine/analysis/schedulers/dialect.hpp"

namespace stowage::analysis::schedulers {

struct ManifestFile {
    std::string name;
    std::shared_ptr<const std::string> text;
};

/// A document, as it would be written for one scheduler.
struct Translation {
    std::vector<std::string> setup;
    Losses losses;
    manifest::Value scenario;
    std::vector<ManifestFile> files; ///< The others.

    /// From the name that a workload has here to the document's, where they differ.
    std::map<api::ObjectKey, api::ObjectKey> renamed;
    std::vector<Name> schedulerOfWork;

    /// In order of name, which is how a folder of them is read. The Scenario stops at `until`.
    std::vector<ManifestFile> filesUntil(std::optional<Time> until) const;
};

/// The options are written into its Scenario, so that its files need none.
Translation translate(const manifest::Document& document, const simulation::Options& options, const Account& account,
                      const SchedulerKind& scheduler);

/// As a folder of that name would be read.
manifest::Read<manifest::Document> readFiles(const std::vector<ManifestFile>& files, std::string_view folder);

} // namespace stowage::analysis::schedulers

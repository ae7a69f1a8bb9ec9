<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.stowage.Stowage</id>
  <name>Stowage</name>
  <summary>Plan Kubernetes GPU clusters</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>Apache-2.0 AND GPL-3.0-only</project_license>
  <description>
    <p>
      Stowage draws a cluster from the rack down to the GPU partition, and runs its scheduler, autoscalers and queues
      on it. Design node pools, teach how devices and gangs are placed, or find out why the pods of a real cluster wait.
    </p>
  </description>
  <launchable type="desktop-id">stowage.desktop</launchable>
  <provides>
    <binary>stowage</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>

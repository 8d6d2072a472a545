# Prometheus on the same machine as Bobing. Copy this and alerts.yml to /etc/prometheus/.
global:
  scrape_interval: 15s
  evaluation_interval: 15s
rule_files: [alerts.yml]
scrape_configs:
  - job_name: bobing
    static_configs:
      - targets: [127.0.0.1:8000]

protect: [ConfigMap/ledger*, ConfigMap/billing/*]

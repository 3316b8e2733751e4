# What programs and charts commonly call things. docs/knowledge.md says how a name is matched.

# Keys of Secrets
storedCredential:
  has: [pass, secret, key, cookie, salt, cluster.id]
  lacks: [tls, .crt, .pem]
sharedKey:
  has:
    - encrypt
    - fernet
    - master.?key
    - secret.?key.?base
    - erlang.?cookie
    - gossip
    - cluster.?(id|key|secret|token)
    - replica.?set.?key
    - key.?file
settingsFile:
  has: [.yaml, .yml, .json, .toml, .conf, .ini]

# Settings that name a folder or a file
dataFolder:
  has: [data, storage, db]
possibleDataFolder:
  has: [data, storage, db, home, dir, path]
  lacks: [log, tmp, temp, cache, conf, plugin, file, sock]
workFolder:
  endsWith: '[a-z]*(te?mp|cache|data|logs?|work|wal|storage).?(dir|directory|folder)'
scratchFolder:
  has: [tmp, temp, cache, log, run, sock, conf, plugin]
backupFolder:
  has: [backup, dump]
configMap:
  has: [config, cm]

# Ports and addresses
monitoringPort:
  has: [metric, monitor, prom, exporter, health, pprof, telemetry]
monitoringService:
  has: [metrics, exporter]
portSetting:
  has: [port, addr, listen, bind]
listenAddress:
  has: [listen, bind]

# Variables with the options of a tool beside the server, such as CLI_JAVA_OPTS
toolOptions:
  has: [cli., client., agent.]

# Settings that others depend on
identity:
  endsWith:
    - (cluster|node|replica.?set|master|broker|member).?(name|id)
    - (election|lease|lock|owner|instance).?(id|name)
    - cluster.token
    - consumer.?group
    - group.?id
dataLocation:
  endsWith:
    - database
    - db
    - (db|database).?name
    - keyspace
    - bucket(.?name)?s?
    - (index|key|table|path).?prefix
    - tenant(.?id)?
    - (storage|store|db|database|uploader|state).?(type|backend|driver|engine)
    - object.?store
login:
  endsWith:
    - user.?name
    - (db|database|admin|root|auth).?user
    - client.?id
    - realm
    - issuer(.url)?
publicAddress:
  endsWith:
    - (root|base|external|public).?(url|href)
    - (base|context|root|relative).?path
    - (route|url|uri).?prefix
dependency:
  endsWith:
    - '[a-z]*host(name)?s?'
    - endpoints?
    - servers?
    - (db|database|server|broker|api).?(url|uri|addr|address)
scope:
  endsWith:
    - (ingress|controller|gateway).?class(.?name)?
    - controller.?name
    - (watch|watched|target).?namespaces?
    - (label|namespace).?(selector|filter)
    - domain.?filter
retention:
  endsWith: retention(.?(time|period|days|size|hours))?
protection:
  endsWith:
    - (m?tls|ssl|https|auth|authentication|sasl|insecure|security|proxy.protocol)(.(enabled?|disabled?|required))?
    - allow.(empty.password|anonymous\w*|plaintext.\w+)

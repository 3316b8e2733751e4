# old: old-beta.yaml
# live: widgets.yaml
# says: deployed release
apiVersion: example.com/v1
kind: Widget
metadata: {name: one}
spec: {size: 1}

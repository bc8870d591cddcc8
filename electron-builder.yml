appId: app.ninety.studio
productName: Ninety
directories:
  buildResources: build
  output: dist
# The build bundles every library, and the app's WebGPU is Chromium's own.
files:
  - out/{main,preload,renderer}/**
  - '!node_modules/**'
# Outside the archive, where a browser and a file manager can open them. The Help menu does.
extraResources:
  - { from: out/package/vectors.html, to: vectors.html }
  - { from: LICENSE, to: licences/LICENSE.txt }
  - { from: CREDITS.md, to: licences/CREDITS.md }
  - { from: out/main/NOTICES.txt, to: licences/NOTICES-app.txt }
  - { from: out/renderer/NOTICES.txt, to: licences/NOTICES-window.txt }
npmRebuild: false
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
# The app never looks for updates.
publish: null
icon: build/icon.png
protocols:
  - name: Ninety link
    schemes: [ninety]
fileAssociations:
  - ext: ninety
    name: Ninety world
    description: Ninety world
    mimeType: application/x-ninety-world
    rank: Owner
# So that the installed app cannot be made to run another program's code.
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  # Flipping a fuse breaks the signature without which Apple silicon will not start an app.
  resetAdHocDarwinSignature: true
# A Linux task bar finds the app, and shows its progress, by the name of its desktop entry.
extraMetadata:
  desktopName: app.ninety.studio.desktop
  # The .deb target requires a homepage, and the project has no site.
  homepage: file:///opt/Ninety/resources/licences/CREDITS.md
toolsets:
  # The static runtime. The default one needs libfuse2, and its desktop entry always passes --no-sandbox.
  appimage: 1.0.3
linux:
  # The .deb installs an AppArmor profile, without which Ubuntu 24.04 and later deny Chromium's sandbox.
  target: [AppImage, deb]
  maintainer: The Ninety maintainers
  category: Graphics
  syncDesktopName: true
mac:
  target: { target: dmg, arch: [arm64, x64] }
  category: public.app-category.graphics-design
win:
  target: nsis
nsis:
  # It asks before it installs, and where.
  oneClick: false
  allowToChangeInstallationDirectory: true
  # electron-builder associates files only in an installation for all users.
  perMachine: true

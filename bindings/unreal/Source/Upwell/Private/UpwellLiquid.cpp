#include "UpwellLiquid.h"

#include "Components/InstancedStaticMeshComponent.h"
#include "Components/StaticMeshComponent.h"
#include "Engine/StaticMesh.h"
#include "Engine/World.h"
#include "Modules/ModuleManager.h"
#include "NiagaraComponent.h"
#include "NiagaraDataInterfaceArrayFunctionLibrary.h"
#include "StaticMeshResources.h"

IMPLEMENT_MODULE(FDefaultModuleImpl, Upwell)
DEFINE_LOG_CATEGORY_STATIC(LogUpwell, Log, All);

namespace {

template <class Vector>
upw_vec3 ToUpwell(const Vector& V) {
  return {static_cast<float>(V.X), static_cast<float>(V.Y), static_cast<float>(V.Z)};
}

upwell::unreal::Mesh ReadMesh(const void* Key) {
  const auto* Asset = static_cast<const UStaticMesh*>(Key);
  // Without the flag a packaged game keeps no copy, so the editor goes by it too.
  const FStaticMeshRenderData* Data = Asset && Asset->bAllowCPUAccess ? Asset->GetRenderData() : nullptr;
  const FStaticMeshLODResources* Detail = Data ? Data->GetCurrentFirstLOD(0) : nullptr;
  upwell::unreal::Mesh Mesh;
  if (!Detail) return Mesh;
  const FPositionVertexBuffer& Vertices = Detail->VertexBuffers.PositionVertexBuffer;
  for (uint32 I = 0; I < Vertices.GetNumVertices(); ++I) Mesh.positions.push_back(ToUpwell(Vertices.VertexPosition(I)));
  const FIndexArrayView Indices = Detail->IndexBuffer.GetArrayView();
  for (int32 I = 0; I < Indices.Num(); ++I) Mesh.indices.push_back(Indices[I]);
  return Mesh;
}

}  // namespace

AUpwellLiquid::AUpwellLiquid() {
  PrimaryActorTick.bCanEverTick = true;
  PrimaryActorTick.TickGroup = TG_PostPhysics;
  RootComponent = CreateDefaultSubobject<USceneComponent>(TEXT("Root"));
  Particles = CreateDefaultSubobject<UNiagaraComponent>(TEXT("Particles"));
  Particles->SetupAttachment(RootComponent);
}

void AUpwellLiquid::BeginPlay() {
  const FVector At = GetActorLocation();
  upwell::unreal::TankOptions Options;
  Options.origin = {At.X, At.Y, At.Z};
  Options.min = ToUpwell(Tank.Min);
  Options.max = ToUpwell(Tank.Max);
  Options.liquid_min = ToUpwell(Liquid.Min);
  Options.liquid_max = ToUpwell(Liquid.Max);
  Options.resolution = Resolution;
  Options.threads = Threads;
  Options.limits.max_substeps = MaxSubsteps;
  Options.limits.max_particles = static_cast<uint64_t>(FMath::Max(MaxParticles, 0));
  Options.teleport_speed = TeleportSpeed;
  Options.read_mesh = ReadMesh;
  Options.warn = [this](const std::string& Message, const void* Component) {
    const FString Name = Component ? static_cast<const UStaticMeshComponent*>(Component)->GetPathName() : GetPathName();
    UE_LOG(LogUpwell, Warning, TEXT("%s: %s"), *Name, UTF8_TO_TCHAR(Message.c_str()));
  };
  Running = MakeShared<upwell::unreal::Tank>(Options);
  Super::BeginPlay();
}

void AUpwellLiquid::EndPlay(const EEndPlayReason::Type Reason) {
  Super::EndPlay(Reason);
  Running.Reset();
}

void AUpwellLiquid::Tick(float DeltaSeconds) {
  if (Running && Running->end_step()) {
    Positions.Reset();
    Running->for_each_particle([this](const upwell::unreal::Point& P) { Positions.Emplace(P.x, P.y, P.z); });
    UNiagaraDataInterfaceArrayFunctionLibrary::SetNiagaraArrayPosition(Particles, TEXT("User.Positions"), Positions);
    DroppedSeconds = Running->dropped_seconds();
    CappedSolves = Running->capped_solves();
  }
  // Between two steps, where calls from a Blueprint's tick need not wait.
  Super::Tick(DeltaSeconds);
  if (!Running) return;

  TArray<USceneComponent*> Attached;
  RootComponent->GetChildrenComponents(true, Attached);
  std::vector<upwell::unreal::Obstacle> Obstacles;
  for (const USceneComponent* Child : Attached) {
    const UStaticMeshComponent* Mesh = Cast<UStaticMeshComponent>(Child);
    if (!Mesh || !Mesh->GetStaticMesh() || !Mesh->IsCollisionEnabled()) continue;
    const UStaticMesh* Asset = Mesh->GetStaticMesh();
    const FVector At = Mesh->GetComponentLocation();
    const FQuat4f Turn(Mesh->GetComponentQuat());
    Obstacles.push_back({.component = Mesh,
                         .mesh = Mesh->IsA<UInstancedStaticMeshComponent>() ? nullptr : Asset,
                         .position = {At.X, At.Y, At.Z},
                         .rotation = {Turn.X, Turn.Y, Turn.Z, Turn.W},
                         .scale = ToUpwell(Mesh->GetComponentScale()),
                         .shell = Mesh->ComponentHasTag(TEXT("UpwellShell")),
                         .teleported = Teleported.Contains(Mesh)});
  }
  Running->begin_step(DeltaSeconds, GetWorld()->GetGravityZ(), Obstacles);
  Teleported.Reset();
}
